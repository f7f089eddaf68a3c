from itertools import pairwise

import pytest

from textspur.document import Paragraph
from textspur.language.sentences import sentence_starts


@pytest.mark.parametrize(
    "marked",
    [
        "Das gilt z. B. für Häuser, vgl. Müller et al. 2019. |Am 20. März kam er.",
        "Es war im Jahr 1905. |Danach ging er (s. Abb. 3). |Im 19. Jahrhundert lebte Prof. Dr. X.",
        "Der 2. Weltkrieg endete. |„Das ist gut. |Er kam.“ |Sie ging.12 |Wer blieb? |Niemand!",
        "Es gab Äpfel usw. |Dann kam z.B. Regen. |Version 2.5 Beta steht in Kap. 3. |Sie läuft.",
        "See e.g. Fig. 3 by Smith et al. |The end is art. |It was J. Smith, i.e. No. 5.",
        "1. Einleitung . . . . . 3",
        "Např. Praha je tzv. Město. |Dne 20. března přišel. |Čekal.",
        "你好。|我好。",
    ],
)
def test_sentences_end_in_the_right_places(marked):
    text = marked.replace("|", "")
    starts = sentence_starts(text, [Paragraph(0, len(text))])
    assert [text[a:b] for a, b in pairwise([*starts, None])] == marked.split("|")
