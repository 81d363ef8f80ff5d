"""English function words, which say nothing of a text's subject."""

_BY_PART_OF_SPEECH = {
    "determiners": """a an the this that these those some any each every all both either neither
        such no other another own same much many more most few""",
    "pronouns": """i me my mine myself we us our ours ourselves you your yours yourself yourselves
        he him his himself she her hers herself it its itself they them their theirs themselves""",
    "question words": "what which who whom whose when where why how",
    "auxiliaries": """am is are was were be been being have has had having do does did doing
        will would shall should can cannot could might must""",
    "prepositions": """about above after against among at before below between by down during for
        from in into of off on onto out over through to under until up upon with within""",
    "conjunctions": "and but or nor so if then than because as while though although whether",
    "adverbs": "again also ever further here there just not now once only too very yet",
}
STOP_WORDS = frozenset(" ".join(_BY_PART_OF_SPEECH.values()).split())
