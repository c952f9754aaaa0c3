"""The reply to /game3."""

from core.game3 import layout
from core.game3.answer import Game3Result
from core.game3.preview import save
from core.report import Field, Form, Report, Show, Text
from core.requests import Game3Request
from core.wording import percent


def report(request: Game3Request, result: Game3Result) -> Report:
    whole = result.workings.whole
    blocks = [
        Text(f"You win {percent(result.value, 1)}."),
        Text(f"{layout.in_words(result.mine)}.", "Your mix:"),
        Text(f"{layout.in_words(result.theirs)}.", "Their mix:"),
        *layout.as_read(result.workings.matchups.grid),
    ]
    text = whole.text if len(whole.text) <= 4000 else result.workings.matchups.grid.text[:4000]
    edit = Form(
        label="Edit",
        title="Edit the grid",
        fields=[Field("grid", "Grid", text, long=True, required=True)],
        changes={"previous": result.mine},
    )
    share = Show(label="Share", report=Report("The best mix", blocks, result.notes), public=True)
    follow_ups = [edit, share, save(request, whole)]
    return Report(f"Play {result.pick}.", blocks, result.notes, follow_ups=follow_ups, exports={"grid": whole.text})
