"""Reads a view's document under a schema: aligned as it comes, and validated at its end."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.builder import Builder
from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.lookahead import REACH
from partialjson.core.paths import PathStep, exact_path
from partialjson.core.reader import Reader
from partialjson.core.repairs import Repair
from partialjson.core.values import MISSING, Path, same_value
from partialjson.typed.align.aligner import Aligner
from partialjson.typed.align.alignment import SINGLE_ITEM
from partialjson.typed.align.bare_value import BareValue, may_be_bare
from partialjson.typed.align.cut_text import with_cut_text
from partialjson.typed.align.live import LiveAligner
from partialjson.typed.align.routes import takers
from partialjson.typed.listener_pair import ListenerPair
from partialjson.typed.partial.builder import PartialBuilder
from partialjson.typed.partial.whole_values import WholeValues
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import ANYTHING, Node
from partialjson.typed.schema.schema import Schema
from partialjson.typed.validate.validator import Validation, Validator
from partialjson.views.guide import Guide, value_so_far

if TYPE_CHECKING:
    from mypy_extensions import i64

# How closely the document is followed before its end.
NOT_AT_ALL: Final = 0
AS_JSON: Final = 1
AS_SNAPSHOTS: Final = 2

_OTHER_OBJECTS: Final = "A list is due, and the reply has several values that are not side by side"


@final
class SchemaGuide(Guide):
    def __init__(self, reader: Reader, schema: Schema, following: i64) -> None:
        settings = reader.scan.settings
        root = schema.root
        self._reader: Final = reader
        self._schema: Final = schema
        settings.joins_objects = settings.repair and _is_list_of_objects(root)
        settings.list_repairs = settings.list_repairs or settings.joins_objects
        is_read_again = settings.keeps_spelling  # by the schema of its items
        self._validator: Final = Validator(schema, settings)
        settings.accept = self._accepts
        aligner = Aligner(settings, schema.has_decimals)
        aligner.numbers.is_for_views = True
        aligner.numbers.keeps_spelling = is_read_again
        # With nothing to align or to show, a union is no reason to hold a value back.
        is_followed = settings.repair or following == AS_SNAPSHOTS
        listener = reader.ranking.listener
        self._live: Final = LiveAligner(
            root if is_followed else ANYTHING, aligner, listener, settings.joins_objects
        )
        self._is_live: Final = following != NOT_AT_ALL
        if self._is_live:
            reader.ranking.listener = self._live
        self._partials: PartialBuilder | None = None
        if following == AS_SNAPSHOTS and schema.has_partials:
            wholes = WholeValues(settings, schema.has_decimals)
            self._partials = partials = PartialBuilder(root, wholes, self._live)
            self._live.listener = partials if listener is None else ListenerPair(listener, partials)
        self._bare_value = self._new_bare_value()
        self._bare_repair = ""  # its kind
        self._validation: Validation | None = None
        self._final_repairs: list[tuple[str, Path]] | None = None
        self._unseen: object = MISSING  # the final value, or a copy, that no caller has
        self._is_valid = False
        self._heard: Final[set[Repair]] = set()
        self._last_heard: list[tuple[str, Path]] = []
        self._count_heard: i64 = 0

    def feed(self, chunk: object) -> bool:
        self._reader.feed(chunk)
        if self._bare_value is not None:
            self._bare_value.feed(chunk)
        return self._take_change()

    def restart(self) -> bool:
        self._reader.restart()
        self._bare_value = self._new_bare_value()
        return self._take_change()

    def close(self, ending: Ending) -> bool:
        reader = self._reader
        if self._bare_value is not None and not (ending.is_cut or ending.voids_reply):
            found = self._bare_value.close()
            if found is not None:
                self._bare_repair, text = found
                reader.restart()
                reader.feed(text + "\n")
        reader.close(ending)
        reader.scan.settings.accept = None  # a cycle would keep the value until a collection
        document = written_document(reader.shown())
        self._validation = validation = self._validator.validate(document)
        alignment = validation.alignment
        is_joined = len(reader.shown().frames[0].items) > 1
        repairs = alignment.repairs
        if is_joined or self._bare_repair:
            repairs = [(self._bare_repair or SINGLE_ITEM, ()), *repairs]
        if (SINGLE_ITEM, ()) in repairs:
            self._check_no_item_is_lost(ending)
        self._final_repairs = repairs
        if self._is_live and validation.error is None:
            self._live.finish(document, len(repairs) > 0)
        return self._take_change()

    def raise_if_invalid(self) -> None:
        assert self._validation is not None
        error = self._validation.error
        if isinstance(error, ParseError):
            placed = self._reader.error(type(error), error.msg)
            placed.path = error.path
            raise placed
        self._unseen = self._validation.result()
        self._validation = None
        self._is_valid = True

    def shown(self) -> Builder:
        return self._live.aligned

    def value(self) -> Any:
        if self._is_valid:
            return self.result()
        if self._partials is not None:
            return self._partials.snapshot()
        aligned = self._live.aligned
        return aligned.snapshot() if aligned.has_value() else MISSING

    def result(self) -> Any:
        """Each call gives a value of its own, and the user's validators do not run again."""
        value = self.take_result()
        if self._schema.runs_user_code:
            try:
                self._unseen = deepcopy(value)
            except Exception:  # a validator has put in a lock or the like: only it can make another
                pass
        return value

    def take_result(self) -> Any:
        """The final value, with no copy kept for a later call."""
        if not self._is_valid:
            raise self._reader.failure or RuntimeError("there is no final value before close()")
        value = self._unseen
        self._unseen = MISSING
        if value is MISSING:
            return self._validator.validate(written_document(self._reader.shown())).result()
        return value

    def repairs(self) -> list[Repair]:
        return self._as_repairs(self._alignments())

    def take_new_repairs(self) -> list[Repair]:
        alignments = self._alignments()
        if alignments is not self._last_heard:
            self._last_heard = alignments
            self._count_heard = 0
        new = self._as_repairs(alignments[self._count_heard :])
        self._count_heard = len(alignments)
        new = [repair for repair in new if repair not in self._heard]
        self._heard.update(new)
        return new

    def locate(self, path: object) -> Path:
        steps: tuple[PathStep, ...] = self._schema.steps(path)
        keys = exact_path(steps)
        found: Path = ()
        for key, step in zip(keys, steps, strict=True):
            given = [one for one in step.aliases if self._has((*found, one))]
            found += (given[0] if given and not self._has((*found, key)) else key,)
        return found

    def _accepts(self, document: object) -> bool:
        leader = self._reader.ranking.leader
        if leader is None or leader.accepted is False:
            return self._validator.accepts(document, False)
        return self._validator.accepts(document, not same_value(document, leader.builder.peek()))

    def _has(self, path: Path) -> bool:
        return value_so_far(self._live.aligned, path) is not MISSING

    def _alignments(self) -> list[tuple[str, Path]]:
        return self._live.repairs if self._final_repairs is None else self._final_repairs

    def _as_repairs(self, alignments: list[tuple[str, Path]]) -> list[Repair]:
        shown = self._reader.ranking.shown
        pos = 0 if shown is None or self._bare_repair else shown.pos
        return [Repair(kind, pos, path) for kind, path in alignments]

    def _check_no_item_is_lost(self, ending: Ending) -> None:
        """With no brackets around it, nothing shows that the list is all there."""
        reader = self._reader
        settings, source = reader.scan.settings, reader.scan.source
        listed = [repair.kind for repair in reader.ranking.listed.all()]
        if "discarded_document" in listed and not settings.choose:
            raise reader.error(AmbiguousError, _OTHER_OBJECTS)
        ends_in_comma = source.between(source.size - REACH, source.size).rstrip().endswith(",")
        if (
            ending.is_cut or (ends_in_comma and not ending.is_finished)
        ) and not settings.allow_truncated:
            raise reader.error(
                TruncatedError, ending.explain("The input ends where an item may follow")
            )

    def _new_bare_value(self) -> BareValue | None:
        settings, root = self._reader.scan.settings, self._schema.root
        return BareValue(root, settings) if settings.repair and may_be_bare(root) else None

    def _take_change(self) -> bool:
        live, partials = self._live, self._partials
        aligned = live.aligned
        changed = aligned.changed or live.was_reset
        revised = aligned.revised or live.was_reset
        aligned.changed = aligned.revised = live.was_reset = False
        if partials is not None:  # it can change at a closer, which adds nothing to the JSON
            changed, revised = partials.changed, partials.revised
            partials.changed = partials.revised = False
        if revised:
            self._reader.revised = True
        return changed


def written_document(builder: Builder) -> object:
    """The document of a closed reader, with adjacent objects in a list and a cut string marked."""
    document = builder.peek()
    if builder.in_string:
        document = with_cut_text(document, builder.path(True))
    roots = builder.frames[0].items
    return [*roots[:-1], document] if len(roots) > 1 else document


def _is_list_of_objects(root: Node) -> bool:
    array = root.target
    if array.kind != kinds.ARRAY or array.is_left_alone() or array.leading or array.inner is None:
        return False
    return array.inner is ANYTHING or len(takers(array.inner, True)) > 0
