"""What a caller may bind to a memory beside its text, and may then recall it by.

A modality that was not given is absent. None is ever made up from the text.
"""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from app.domain.fields import Fraction, Input, Line, Name, Time

Modality = Literal["image", "audio"]
MODALITIES: tuple[Modality, ...] = ("image", "audio")


def _has_direction(vector: list[float]) -> list[float]:
    if max(map(abs, vector)) < 1e-12:
        raise ValueError("must not be all zeros")
    return vector


Vector = Annotated[
    list[Annotated[float, Field(ge=-1e12, le=1e12)]],
    Field(min_length=1, max_length=4096),
    AfterValidator(_has_direction),
]
Valence = Annotated[float, Field(ge=-1, le=1)]
Weight = Annotated[float, Field(ge=0, le=5)]


class Media(Input):
    """An image or a sound, as a memory shows it."""

    ref: Line | None = None
    """Where it is. The service never fetches it."""
    model: Name | None = None
    """Vectors are compared only when their model and their size are equal."""
    dimensions: int | None = None


class NewMedia(Input):
    ref: Line | None = None
    model: Name | None = None
    vector: Vector | None = None
    """From your own model."""

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not (self.ref or self.vector):
            raise ValueError("needs a `ref` or a `vector`")
        return self

    def described(self) -> Media:
        dimensions = len(self.vector) if self.vector else None
        return Media(ref=self.ref, model=self.model, dimensions=dimensions)


class Place(Input):
    latitude: Annotated[float, Field(ge=-90, le=90)]
    longitude: Annotated[float, Field(ge=-180, le=180)]


class Emotion(Input):
    valence: Valence
    """From -1 for unpleasant to 1 for pleasant."""
    intensity: Fraction


class MediaCue(Input):
    vector: Vector
    model: Name | None = None
    weight: Weight = 1


class PlaceCue(Place):
    radius_km: Annotated[float, Field(ge=0.001, le=20_000)] = 5
    """At this distance a memory counts half."""
    weight: Weight = 1


class EmotionCue(Input):
    valence: Valence
    intensity: Fraction | None = None
    weight: Weight = 1


class TimeCue(Input):
    at: Time
    days: Annotated[float, Field(ge=0.0001, le=36_500)] = 1
    """This far from it a memory counts half."""
    weight: Weight = 1


class Cues(Input):
    """Each favours the memories that are close to it, and hides none."""

    image: MediaCue | None = None
    audio: MediaCue | None = None
    place: PlaceCue | None = None
    emotion: EmotionCue | None = None
    around: TimeCue | None = None

    @property
    def cue_weights(self) -> dict[str, float]:
        given = {name: getattr(self, name) for name in Cues.model_fields}
        return {name: cue.weight for name, cue in given.items() if cue}
