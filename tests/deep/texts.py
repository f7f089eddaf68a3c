"""One account in several wordings, and other text to put around it."""

ORIGINAL = [
    "Honey bees tell each other where flowers are by dancing on the comb.",
    "The angle of the dance shows the direction of the food in relation to the sun.",
    "A longer dance means that the meadow lies further away from the hive.",
    "On cloudy days the insects find their way by the polarised light of the sky.",
    "Young workers stay at home and feed the larvae for about three weeks.",
    "In winter the whole colony huddles together to keep the queen warm.",
]
GERMAN = [
    "Honigbienen teilen einander durch einen Tanz auf der Wabe mit, wo Blüten zu finden sind.",
    "Der Winkel des Tanzes zeigt die Richtung des Futters im Verhältnis zur Sonne an.",
    "Ein längerer Tanz bedeutet, dass die Wiese weiter vom Bienenstock entfernt liegt.",
    "An bewölkten Tagen orientieren sich die Insekten am polarisierten Licht des Himmels.",
    "Junge Arbeiterinnen bleiben zu Hause und füttern etwa drei Wochen lang die Larven.",
    "Im Winter drängt sich das ganze Volk zusammen, um die Königin warm zu halten.",
]
REWORDED = [
    "Through dances performed inside their nest, honeybees communicate the location of blossoms.",
    "Which way nourishment can be found, relative to sunlight, is indicated by how dancers turn.",
    "When a field is more distant from their beehive, that dancing lasts for more time.",
    "If clouds cover everything, these bugs navigate using polarization patterns overhead.",
    "For roughly twenty days, juvenile labourers remain indoors, nourishing larval offspring.",
    "During cold months, all members cluster tightly so that their queen does not freeze.",
]
SAME_SUBJECT = [
    "Beekeepers harvest honey twice a year, in early and in late summer.",
    "A queen bee can lay two thousand eggs on a single day.",
    "Mites are the greatest danger for a hive and have to be treated every autumn.",
    "Many fruit trees would bear nothing if no bees visited their flowers.",
    "The dance of the bees was first explained by an Austrian zoologist.",
    "Wax comes from glands under the abdomen of the workers.",
]
RAILWAY = (
    "The railway reached the valley only after a long dispute about its cost. Three tunnels had "
    "to be cut through granite. Most passengers were farmers on their way to the market. The last "
    "steam engine was sold to a museum."
)
BAKERY = (
    "Der Bäcker heizt den Ofen schon um drei Uhr morgens an. Sein Sauerteig ist älter als er "
    "selbst. Am Samstag stehen die Kunden bis auf die Straße. Was übrig bleibt, bekommt die Schule."
)
COURT = (
    "The court heard the case behind closed doors. Neither witness could remember the contract. "
    "After two hours the judge dismissed the claim. An appeal is not expected."
)
# What two authors write alike without knowing of each other.
INDEPENDENT = {
    "outline": (
        "Die vorliegende Arbeit gliedert sich in sechs Kapitel. Im zweiten Kapitel werden "
        "zunächst die theoretischen Grundlagen erläutert. Kapitel 3 gibt einen Überblick über den"
        " Stand der Forschung. Anschließend wird in Kapitel 4 das methodische Vorgehen "
        "beschrieben. In Kapitel 5 werden die Ergebnisse vorgestellt und diskutiert. Die Arbeit "
        "schließt mit einem Fazit und einem Ausblick.",
        "This work is organised in six parts. The second chapter explains the fundamentals needed"
        " to understand the topic. An overview of existing research is given in the third "
        "chapter. The fourth chapter sets out our approach. In the fifth chapter, we report and "
        "evaluate the results. The last chapter sums up and suggests directions for further "
        "research.",
    ),
    "thanks": (
        "An dieser Stelle möchte ich mich bei meinem Betreuer für die hilfreichen Anregungen und "
        "die konstruktive Kritik bedanken. Ebenso danke ich meinen Kommilitonen für die vielen "
        "interessanten Gespräche. Ein besonderer Dank gilt allen Teilnehmern meiner Befragung. "
        "Außerdem danke ich meiner Schwester für das Korrekturlesen der Arbeit. Abschließend "
        "möchte ich mich bei meinen Eltern bedanken, die mir mein Studium ermöglicht haben.",
        "First of all, I would like to thank my supervisor for her guidance and patience "
        "throughout this project. I am also grateful to my colleagues in the research group for "
        "many helpful discussions. Many thanks go to all the participants who took part in my "
        "study. I also thank my friends for proofreading this thesis. Finally, I want to thank my"
        " parents, who have always supported me during my studies.",
    ),
    "interviews": (
        "Die Gespräche fanden im Mai in den Büros der Befragten statt und dauerten etwa 45 "
        "Minuten. Vorab unterschrieben alle eine Einverständniserklärung. Die Interviews wurden "
        "mit einem Diktiergerät aufgezeichnet und anschließend transkribiert. Personenbezogene "
        "Angaben wurden dabei anonymisiert. Die Auswertung erfolgte mit der qualitativen "
        "Inhaltsanalyse nach Kuckartz. Das Kategoriensystem wurde aus dem Leitfaden abgeleitet "
        "und am Material ergänzt.",
        "The interviews were conducted by video call and lasted between 30 and 60 minutes. All "
        "participants gave their informed consent beforehand. The conversations were recorded and"
        " then transcribed verbatim. All names were anonymised to protect the participants. The "
        "transcripts were analysed using qualitative content analysis according to Mayring. "
        "Categories were developed both deductively and inductively.",
    ),
    "definitions": (
        "Ein Graph besteht aus einer Knotenmenge und einer Kantenmenge. Wir betrachten nur "
        "endliche, ungerichtete Graphen. Zwei Knoten heißen benachbart, wenn sie durch eine Kante"
        " verbunden sind. Die Anzahl der Nachbarn eines Knotens nennt man seinen Grad. Ein Kreis "
        "ist ein geschlossener Weg. Ein Graph heißt zusammenhängend, wenn je zwei Knoten durch "
        "einen Weg verbunden sind. Einen kreisfreien zusammenhängenden Graphen nennt man Baum.",
        "A graph is a pair consisting of a set of vertices and a set of edges. Two vertices are "
        "adjacent if an edge joins them. The degree of a vertex is the number of its neighbours. "
        "A path is a sequence of distinct vertices in which successive ones are adjacent. A graph"
        " is connected if there is a path between any two vertices. A tree is a connected graph "
        "without cycles.",
    ),
}


def within(frame, sentences):
    return f"{frame}\n\n{' '.join(sentences)}\n"
