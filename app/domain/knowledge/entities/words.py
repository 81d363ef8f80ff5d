"""The English words that the rules know. In these lists an underscore stands for a space."""

from typing import Literal

from app.domain.knowledge.entities.names import COMPANY_SUFFIXES
from app.domain.knowledge.place_table import TABLE
from app.domain.text.irregular import ROOTS
from app.domain.text.stopwords import STOP_WORDS

Kind = Literal["person", "organisation", "place", "technology", "file", "thing"]


def listed(words: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in words.split())


def _kinds(**lists: str) -> dict[str, Kind]:
    kinds: tuple[Kind, ...] = ("organisation", "place", "technology", "thing")
    return {word: kind for kind in kinds for word in listed(lists.get(kind, ""))}


# As often a person, a firm or an ordinary word.
_NOT_ONLY_PLACES = """adelaide alberta alexandria austin bologna boulder brent buda cali carrefour
central_coast chad charlotte chihuahua chile china cologne columbus cork derby essen florence gent
georgia guadalupe guinea hamilton jordan kawasaki kobe latina long_beach male mesa muscat nice nis
north_shore perm pest phoenix preston queens reading reunion rio salvador samara sanaa santiago
sofia states thane togo tula turkey virginia vladimir"""
_PLACES = listed(TABLE.replace(":", " ").replace(";", " ")) - listed(_NOT_ONLY_PLACES)

KNOWN_IN_ANY_CASE: dict[str, Kind] = dict.fromkeys(_PLACES, "place")
KNOWN_IN_ANY_CASE |= _kinds(
    technology="""android ansible aws c# c++ css django docker elasticsearch emacs fastapi gcp git
    github gitlab golang grafana graphql grpc html ios java javascript jenkins jira k8s kafka
    kotlin kubernetes linux macos mongodb mysql neovim nginx node.js npm numpy php postgres
    postgresql python pytorch rabbitmq redis sql sqlite terraform typescript ubuntu vim vue .net""",
    organisation="google ibm microsoft nasa netflix nvidia openai",
)
KNOWN = KNOWN_IN_ANY_CASE | _kinds(
    technology="airflow azure c celery flask flutter go r react ruby rust slack snowflake swift",
    place="chile china turkey",
    organisation="amazon apple meta oracle stripe uber",
)
HEADS = _kinds(organisation=" ".join(COMPANY_SUFFIXES)) | _kinds(
    organisation="""academy agency association bank capital church clinic club college company
    department foundation fund group hospital institute labs organisation organization partners
    school society software studio systems team technologies university""",
    place="avenue bay beach canyon city county island lake mount park river road street valley",
    thing="project",
)
"""Words that tell the kind of a longer name which they begin or end."""

TITLES = listed("aunt dr dr. miss mr mr. mrs mrs. ms ms. prof prof. professor uncle")
PARTICLES = listed("& bin da de del der di du la le of the van von")
PETS = listed("bird cat dog hamster horse kitten parrot pet pup puppy rabbit snake turtle")
ROLES = {
    role: relation
    for relation, roles in {
        "sibling_of": "brother sister sibling",
        "married_to": "husband wife spouse",
        "parent_of": "child daughter kid son",
        "~parent_of": "dad father mom mother mum",
        "friend_of": "buddy friend",
        "reports_to": "boss manager supervisor",
        "works_with": "colleague coworker co-worker teammate",
        "works_at": "employer",
        "owns": " ".join(PETS),
        "": "boyfriend cousin girlfriend neighbor neighbour nephew niece partner roommate",
    }.items()
    for role in roles.split()
}
"""How A relates to B when B is A's such-and-such. A tilde turns the relation round."""

GREETINGS = listed("""agreed aw aww bye cheers congrats congratulations dear goodbye haha hello hey
    hi hiya oh ok okay please sorry thanks thx welcome whoa woah wow yeah yep yes yo yup alright
    c'mon gotcha hmm oof ooh oops ugh woohoo yay""")
PRAISE = listed("""amazing awesome cool great here job luck morning much news nice night problem
    sure there wonderful you""")
NATIONALITIES = listed("""african american asian australian british canadian chinese dutch english
    european french german greek indian irish italian japanese korean mexican polish spanish""")
NEVER_NAMES = (STOP_WORDS | GREETINGS).union(
    listed("""monday tuesday wednesday thursday friday saturday sunday january february march april
    may june july august september october november december jan feb aug sept oct nov dec mon tue
    tues wed thu thurs fri mondays tuesdays wednesdays thursdays fridays saturdays sundays today
    tomorrow tonight yesterday christmas easter halloween thanksgiving asap btw fyi idk imo lol omg
    tbh todo pm tv ceo cfo cto vp q1 q2 q3 q4 kb mb gb tb user mom mum dad grandma grandpa let
    besides suppose y'all""")
)
ORDINARY = NEVER_NAMES.union(
    ROLES,
    ROOTS,
    ROOTS.values(),
    HEADS,
    PRAISE,
    listed("""access account add advice almost already always anyone anything anyway app appreciate
    art ask away baby back backup bad balance baseball basketball beautiful believe best better big
    birthday book breakfast budget bug business busy cache call camp cancel car card care career
    challenge change chat check class client close code coffee come community content contract cook
    cost crazy create customer cute daily dance data database day deadline decision default delete
    deploy design different dinner doctor dream early easy email enjoy error even event everybody
    everyone everything exercise failure faith family fashion favorite favourite fear feature
    feedback file finance first fix flight focus follow food football free fresh fun funny game
    garden glad goal gonna good gotta growth guess gym happy hard health help history hobby home
    hope house huge idea image imagine input instead invoice issue job join joy kinda last late
    later learn life like little live load log long look lot love lovely luckily lunch mail man
    maybe meal memory message milk mind model moment money month move movie music name nature need
    never new news next nobody none nope note nothing office often old one open order output pain
    passion password past patience peace people perfect perhaps phone photo pic picture pizza plan
    play plus power practice prefer pretty price problem production product progress proud quick
    rain read real really release remember remind rent report request research rest result review
    right rollback room rule sadly safe sale search second security server service set several show
    simple since small soccer someone something sometimes soon sound sport spring staff standup
    start status stay step still stock stop storage story stress stuff success summer super support
    sweet talk task tea tech tennis test text therapy thing three ticket time tip traffic travel
    trip true truly trust try turn two update upgrade use version video visit wait walk wanna want
    watch water way weather week weekend well whatever whenever winter wish work world year yoga
    agree difficult epic exam finger four five lesson six seven special ten ton tough young"""),
)
