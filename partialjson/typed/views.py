"""The views under a schema."""

from __future__ import annotations

from typing import Any, final

from partialjson.core.ending import Ending
from partialjson.core.options import Settings
from partialjson.core.repairs import Repair
from partialjson.core.values import MISSING, Path
from partialjson.typed.listeners import listen
from partialjson.typed.partial.builder import Partials
from partialjson.typed.partial.equality import same_partial
from partialjson.typed.validate.copying import spare_copy
from partialjson.typed.validate.validator import ENCODED_JSON, Judge, Verdict
from partialjson.views.document import DocumentView
from partialjson.views.documents import Documents
from partialjson.views.items import Items


class _Around(DocumentView):
    """Another view, which shares its reader and output, with the repairs that a schema adds."""

    def __init__(self, view: DocumentView) -> None:
        self.view = view
        self.reader = view.reader
        self.out = view.out
        self._unwrapped: list[Repair] = []

    def feed(self, chunk: object) -> None:
        self.view.feed(chunk)

    def close(self, ending: Ending) -> None:
        self.view.close(ending)

    def result(self) -> Any:
        return self.view.result()

    def scope(self) -> int:
        return self.view.scope()

    def can_slice(self) -> bool:
        return self.view.can_slice()

    def withdraw_text(self) -> None:
        self.view.withdraw_text()

    def repairs(self) -> list[Repair]:
        listed = self.view.repairs()
        known = set(listed)
        listed.extend([repair for repair in self._unwrapped if repair not in known])
        return sorted(listed, key=lambda repair: repair.pos)

    def position(self) -> int:
        """Where the document on show starts."""
        shown = self.reader.ranking.shown
        return 0 if shown is None else shown.pos

    def note(self, verdict: Verdict, pos: int, prefix: Path) -> None:
        for path, _ in verdict.unwrapped:
            self._unwrapped.append(Repair(ENCODED_JSON, pos, prefix + path))


class Validated(_Around):
    """Any view of one document, which is validated when it closes."""

    def __init__(self, view: DocumentView, schema: object) -> None:
        super().__init__(view)
        settings = self.reader.scan.settings
        self.judge = Judge(schema, settings)
        settings.accept = self.judge.accepts
        self.is_valid = False
        self._unseen: object = MISSING  # the validated value, or a copy, that no caller has

    def close(self, ending: Ending) -> None:
        self.view.close(ending)
        if self.is_valid:
            return
        try:
            verdict = self.judge.judge_shown(self.reader)
            self.note(verdict, self.position(), ())
            self._unseen = verdict.result()
        except BaseException as error:
            self.reader.fail(error)
            raise
        self.is_valid = True

    def result(self) -> Any:
        """Each call gives a value of its own, and the user's validators do not run again."""
        value = self.take_result()
        if self.judge.schema.runs_user_code:
            self._unseen = spare_copy(value)
        return value

    def take_result(self) -> Any:
        """The final value, with no copy kept for a later call."""
        if not self.is_valid:
            raise self.reader.failure or RuntimeError("there is no final value before close()")
        value = self._unseen
        self._unseen = MISSING
        return self.judge.judge_shown(self.reader).result() if value is MISSING else value


class Growing(Validated):
    """Keeps a partial up to date."""

    def __init__(self, view: DocumentView, schema: object) -> None:
        super().__init__(view, schema)
        self.partials = Partials(self.judge.schema.root, self.reader.scan.settings)
        listen(self.reader, self.partials)

    def take_change(self) -> bool:
        """Whether the partial has changed, as it can at a closer that adds nothing to the JSON."""
        changed = self.partials.changed
        self.partials.changed = False
        return changed

    def value(self) -> Any:
        if self.is_valid:
            return self.result()
        partial = self.partials.snapshot()
        return None if partial is MISSING else partial


@final
class TypedSnapshots(Growing):
    def __init__(self, settings: Settings, schema: object) -> None:
        super().__init__(DocumentView(settings), schema)
        self._last: Any = MISSING

    def feed(self, chunk: object) -> None:
        self.reader.feed(chunk)
        if self.take_change():
            self._show()

    def close(self, ending: Ending) -> None:
        if self.is_valid:
            return
        super().close(ending)
        value = self.result()
        last = self._last
        if type(last) is not type(value) or not same_partial(last, value, False):
            self.out.append(value)
        elif isinstance(last, list):  # nothing else will share its parts now
            last[:] = value
        elif isinstance(last, (dict, set)):
            last.clear()
            last.update(value)
        elif not same_partial(last, value, True):
            self.out.append(value)

    def _show(self) -> None:
        partials = self.partials
        snapshot = partials.snapshot()
        if snapshot is MISSING:
            return
        if partials.revised:
            partials.revised = False
            if same_partial(snapshot, self._last, False):
                return
        self._last = snapshot
        self.out.append(snapshot)


@final
class TypedDocuments(_Around):
    def __init__(self, settings: Settings, schema: object) -> None:
        self._judge = Judge(schema, settings)
        super().__init__(Documents(settings, self._convert))

    def _convert(self, document: object, pos: int) -> Any:
        verdict = self._judge.judge_document(document, self.reader, self.reader.scan.builder)
        self.note(verdict, pos, ())
        return verdict.result()


@final
class TypedItems(_Around):
    def __init__(self, settings: Settings, path: object, schema: object, drop: bool) -> None:
        self._judge = Judge(schema, settings)
        super().__init__(Items(settings, path, drop, self._convert))

    def _convert(self, item: object, path: Path) -> Any:
        verdict = self._judge.judge(item)
        self.note(verdict, self.position(), path)
        return verdict.result()
