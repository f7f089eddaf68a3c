"""Endings and function words of many languages at once, since one thesis may use several.

They are listed here, not taken from a library, because stored fingerprints depend on them.
"""

# At most three letters each. They are taken off repeatedly, so -ungen goes as -en and -ung.
ENDINGS = """
a e i o u y s n
ed ing ly er est ies ied
en em es et te ern ung
am om ym im um ou ch ami ach ech ych ich eho emu ymi ovi ego ej ow owi
ent ant ait ez ado ada ido ida ar ir os as x
"""

# Words of one or two letters count as function words without being listed.
FUNCTION_WORDS = """
the and for are but not you all any can had has her his him its was one our out she who how why
may nor off own per too via yet did does done been being have having were will would shall should
could might must that this these those there their theirs them they then than thus with within
without from into onto upon over under about above below after before between through during
what when where which while whom whose your also only just very much many more most some such
each both either other another same here because however therefore although though whether since

der die das den dem des ein eine einer eines einem einen und oder aber auch als auf aus bei beim
bis durch für gegen mit nach ohne seit über unter vom von vor zum zur zwischen ist sind war waren
sei seien sein seine seiner seinem seinen seines wird werden wurde wurden worden würde würden hat
haben hatte hatten kann können konnte könnte muss müssen soll sollen sollte ich sie wir ihr ihre
ihrer ihrem ihren ihres ihm ihn ihnen uns man sich dies diese dieser dieses diesem diesen jede
jeder jedes alle allen aller dass wenn weil wie wer welche welcher welches denn doch jedoch
dann noch nur schon sehr mehr nicht kein keine hier dabei damit dazu daher also sowie sondern
bzw vgl etwa bereits deren dessen

ale ani aby bez byl byla bylo byly být bude jak jako jsem jsme jsou jeho její jejich jen již když
kde který která které kterou kterých mezi nad nebo není pak pod podle pro proto před při tak také
tato tedy ten tento této toho tom tomto toto tyto však může lze
ako alebo bol bola bolo boli byť ich iba keď ktorý ktorá ktoré ktorú ktorých medzi nie podľa pre
pred preto pri sme táto tejto tiež tieto môže

les une aux dans par pour sur sous avec sans entre que qui quoi dont est sont était été être ont
avoir elle elles ils nous vous leur leurs ses cet cette ces mais donc comme pas plus tout tous
los las del una unos unas con sin por para sobre como pero más muy este esta estos estas ese esa
esto son fue ser han hay sus cual cuando donde también desde hasta

się jest był była było być będzie dla przez przy oraz lub albo czy który która które których
tego tym tej tych jego jej może tylko także również już
"""
