"""What a word is an example of, so that "no pets" denies a dog, and a vegan denies steak."""

from app.domain.knowledge.conflicts.stems import Stems, stem, stemmed

_EXAMPLES = {
    "pet": "dog cat puppy kitten rabbit hamster parrot",
    "child": "son daughter toddler baby",
    "sibling": "brother sister",
    "meat": "beef steak pork bacon ham chicken lamb sausage",
    "fish": "salmon tuna cod",
    "dairy": "milk cheese yoghurt yogurt butter",
    "alcohol": "beer wine whisky whiskey gin vodka cocktail",
    "seafood": "shrimp prawn crab lobster oyster",
    "nut": "peanut almond cashew walnut",
    "gluten": "wheat",
    "car": "toyota honda ford tesla subaru volvo bmw audi volkswagen mazda nissan hyundai kia",
    "married": "wife husband spouse",
    "smoke": "cigarette cigar",
    "instrument": "piano guitar violin cello drums flute",
    "exercise": "gym jog workout",
    "caffeine": "coffee espresso latte",
}
_CATEGORY = {word: stem(name) for name, words in _EXAMPLES.items() for word in stemmed(words)}
_RULED_OUT = {
    stem("vegetarian"): stemmed("meat fish"),
    stem("vegan"): stemmed("meat fish dairy egg"),
    stem("pescatarian"): stemmed("meat"),
    stem("teetotal"): stemmed("alcohol"),
    stem("sober"): stemmed("alcohol"),
}
CONSUMING = stemmed("eat drink love")


def with_categories(words: Stems) -> Stems:
    return words | {_CATEGORY[word] for word in words if word in _CATEGORY}


def ruled_out_by(words: Stems) -> Stems:
    """What someone described by these words does not eat or drink."""
    return frozenset(food for word in words for food in _RULED_OUT.get(word, ()))
