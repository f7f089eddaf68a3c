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


def within(frame, sentences):
    return f"{frame}\n\n{' '.join(sentences)}\n"
