"""Which well-known names are part of which, so that Paris is no rival to France."""

from app.domain.knowledge.conflicts.stems import Stems, stemmed

_PLACES = """
france: paris lyon marseille nice toulouse bordeaux; germany: berlin munich hamburg cologne
frankfurt leipzig; spain: madrid barcelona valencia seville; italy: rome milan naples turin
florence; portugal: lisbon porto; netherlands holland: amsterdam rotterdam utrecht; belgium:
brussels; austria: vienna; switzerland: zurich geneva; norway: oslo bergen; sweden: stockholm;
denmark: copenhagen; finland: helsinki; poland: warsaw krakow; greece: athens; ireland: dublin cork;
uk britain england: london manchester leeds bristol liverpool birmingham oxford cambridge; uk
britain scotland: edinburgh glasgow; uk britain: england scotland wales; canada: toronto vancouver
montreal ottawa calgary; ontario: toronto ottawa; australia: sydney melbourne brisbane perth; japan:
tokyo osaka kyoto; china: beijing shanghai; india: delhi mumbai bangalore chennai pune; korea:
seoul; brazil: paulo rio; argentina: aires; kenya: nairobi; nigeria: lagos; egypt: cairo; turkey:
istanbul; california: francisco angeles diego oakland; texas: austin dallas houston; washington:
seattle; oregon: portland; colorado: denver boulder; illinois: chicago; florida: miami;
massachusetts: boston; york: brooklyn manhattan queens; usa america states: york francisco angeles
austin seattle portland denver chicago miami boston california texas; london: hackney camden brixton
islington; berlin: kreuzberg mitte neukolln; paris: montmartre marais; linux: ubuntu debian fedora
"""
_REGIONS = [
    (stemmed(region), stemmed(parts))
    for region, parts in (line.split(":") for line in _PLACES.split(";"))
]


def contains(outer: Stems, inner: Stems) -> bool:
    return any(outer & region and inner & parts for region, parts in _REGIONS)
