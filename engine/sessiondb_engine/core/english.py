"""What ranking needs to know about English."""


def _words(text: str) -> list[str]:
    return text.split()


# They say nothing about a text's subject. The last line is what an apostrophe leaves.
COMMON_WORDS = frozenset(
    _words("""
    a an the this that these those some any each both either such other another
    i me my mine myself we us our ours ourselves you your yours yourself he him his himself
    she her hers herself it its itself they them their theirs themselves
    what which who whom whose when where why how
    am is are was were be been being have has had having do does did doing
    can could will would shall should might must
    and or but nor if so than then because as while though although whether not no
    of in on at to for from by with about into onto over under through during between
    before after up down out off again there here very too just also only ever many much
    s t d ll m re ve don doesn didn isn aren wasn weren hasn haven hadn couldn wouldn shouldn
    """)
)

# A stemmer cannot join these, and a question ("when did it break") seldom has the form that its
# answer has ("it broke"). Forms that are as often another word, such as "bit", are left out.
_IRREGULAR = """
    become/became begin/began/begun bend/bent blow/blew/blown break/broke/broken bring/brought
    build/built burn/burnt buy/bought catch/caught choose/chose/chosen come/came deal/dealt dig/dug
    draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed
    feel/felt fight/fought find/found fly/flew/flown forget/forgot/forgotten freeze/froze/frozen
    get/got/gotten give/gave/given go/goes/went/gone grow/grew/grown hang/hung hear/heard
    hide/hid/hidden hold/held keep/kept know/knew/known lead/led learn/learnt leave/left lend/lent
    lose/lost make/made mean/meant meet/met overwrite/overwrote/overwritten pay/paid
    rebuild/rebuilt rewrite/rewrote/rewritten ride/rode/ridden run/ran say/said see/saw/seen
    seek/sought sell/sold send/sent shake/shook/shaken shoot/shot show/shown shrink/shrank/shrunk
    sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood
    steal/stole/stolen stick/stuck swim/swam/swum take/took/taken teach/taught tell/told
    think/thought throw/threw/thrown understand/understood wake/woke/woken wear/wore/worn win/won
    write/wrote/written child/children foot/feet index/indices man/men mouse/mice person/people
    tooth/teeth woman/women
"""
IRREGULAR_FORMS = [tuple(forms.split("/")) for forms in _words(_IRREGULAR)]
