"""How close memories are to a cue, from 0 to 1, and what that adds to their rank."""

from collections.abc import Mapping

import numpy as np

from app.domain.index.records import Records
from app.domain.modalities import EmotionCue, PlaceCue, TimeCue
from app.domain.recall.corpus import Flags, Scores, best
from app.domain.recall.ranking import Ranking
from app.domain.times import DAY, microseconds

_EARTH_KM = 6371
_LOG_ODDS_OF_A_MATCH = 8
_SIGNALS = {"emotion": "feeling"}
"""Where a cue's own name is that of a prior."""
_FAINT = 0.05
_CLEAR = 0.5


def to_place(cue: PlaceCue, places: Scores) -> Scores:
    """`places` has a latitude and a longitude in each line."""
    (north, east), (up, along) = np.radians([cue.latitude, cue.longitude]), np.radians(places).T
    chord = (
        np.sin((up - north) / 2) ** 2 + np.cos(north) * np.cos(up) * np.sin((along - east) / 2) ** 2
    )
    return _half_at(2 * _EARTH_KM * np.arcsin(np.sqrt(chord.clip(0, 1))) / cue.radius_km)


def to_emotion(cue: EmotionCue, emotions: Scores) -> Scores:
    """`emotions` has a valence and an intensity in each line."""
    valence, intensity = emotions.T
    apart = np.hypot(
        valence - cue.valence, 0 if cue.intensity is None else intensity - cue.intensity
    )
    return np.asarray((1 - apart).clip(0))


def to_time(cue: TimeCue, outlines: Records) -> Scores:
    return _half_at((outlines["time"] - microseconds(cue.at)) / (DAY * cue.days))


def add_cues(
    ranking: Ranking,
    closeness: Mapping[str, Scores],
    weights: Mapping[str, float],
    eligible: Flags,
    count: int,
) -> Ranking:
    """`closeness` is by cue and then by row. A clear match removes any doubt."""
    together = np.sum([weights[name] * own for name, own in closeness.items()], axis=0)
    nearest = np.max(list(closeness.values()), axis=0) * eligible
    rows = {*best(together, nearest > _FAINT, count).tolist(), *(r.row for r in ranking.results)}
    added = {
        row: {
            _SIGNALS.get(name, name): _LOG_ODDS_OF_A_MATCH * weights[name] * float(own[row])
            for name, own in closeness.items()
        }
        for row in rows
    }
    is_clear = nearest.max(initial=0) >= _CLEAR
    return Ranking(ranking.with_signals(added).results, None if is_clear else ranking.doubt)


def _half_at(distance: Scores) -> Scores:
    return np.asarray(1 / (1 + distance**2))
