"""What each flag may mean, and how it comes about harmlessly."""

from typing import NamedTuple


class Meaning(NamedTuple):
    may_mean: str
    harmless: str


FLAGS = {
    "hidden_text": Meaning(
        "Text that a reader cannot see may pad the length or break up a copied passage.",
        "Templates hide their instructions, and figures carry labels that were cropped or covered.",
    ),
    "look_alike_letters": Meaning(
        "Letters from another script inside words may be meant to hide copied text from a search.",
        "A second keyboard layout, or a name pasted from a web page, leaves a few of them.",
    ),
    "zero_width_characters": Meaning(
        "Invisible characters inside words may be meant to hide copied text from a search.",
        "Web pages and reference managers put them into long words and addresses.",
    ),
    "unknown_glyphs": Meaning(
        "Some signs could not be read, so a passage that holds them may be missed.",
        "Formula and symbol fonts often do not say what their signs are.",
    ),
    "long_quotation": Meaning(
        "Quotation marks enclose implausibly much text, which is therefore counted all the same.",
        "Interviews, statutes and editions quote at length, and a closing mark is easily lost.",
    ),
    "long_bibliography": Meaning(
        "The bibliography is implausibly long, so matches in it are counted all the same.",
        "A literature survey cites very much, or an appendix was taken for the bibliography.",
    ),
    "changed_before_created": Meaning(
        "The file was last changed more than a day before it was created, so a date may be forged.",
        "A computer's clock was wrong, or an export or a template kept an older date.",
    ),
    "future_date": Meaning(
        "A date in the file lay in the future when it was read, so it may be forged.",
        "A computer's clock was wrong.",
    ),
    "fine_timestamp": Meaning(
        "A date is finer than the named application writes it, so another tool may have set it.",
        "Online editors, learning platforms and converters rewrite dates when they save a file.",
    ),
    "short_editing_time": Meaning(
        "A long text was edited for five minutes or less, so it may have been pasted in whole.",
        '"Save as" restarts the count, and many write in another program and paste at the end.',
    ),
    "author_not_submitter": Meaning(
        "The author named in the file is not a submitter, so someone else may have begun it.",
        "It began as a friend's or a teacher's template, or on a shared or borrowed computer.",
    ),
    "editor_not_submitter": Meaning(
        "The last to save the file was not a submitter, so someone else may have worked on it.",
        "A proofreader or a copy shop saved it last, or the computer was shared or borrowed.",
    ),
}
