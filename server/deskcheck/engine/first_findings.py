"""What can be said of one file before the rest of its manuscript is read."""

from deskcheck.engine.local import LocalFindings
from deskcheck.engine.plans import Plan
from deskcheck.engine.reports import Diagnostic
from deskcheck.formats.document import Document


def lasting_findings(document: Document, plan: Plan, *, is_counted: bool) -> list[Diagnostic]:
    """Those that no finding still to come can replace or reword. `is_counted`: a baseline counts them."""
    local, found = LocalFindings(plan.quick, document), list[Diagnostic]()
    plan.wake(local.new_passages(), len(document.text))
    local.collect(found, [])
    unfinished = {each.rule for each in plan.on_manuscript} | plan.deferred.ids
    held = {*plan.gives_way, *(unfinished if is_counted else unfinished & plan.habits.keys())}
    return [each for each in found if each.rule not in held]
