"""Stand in for the page's script, to talk to a lab's view without a browser."""

from unittest.mock import patch

from coursekit.live.view import View


class Page:
    def __init__(self, lab):
        with patch.object(View, "open", autospec=True, side_effect=View.open) as opened:
            lab.show()
        self.view = opened.call_args.args[0]
        self.start = dict(zip(lab.controls, self.view.link.shown["setting"], strict=True))
        self.batches = []
        self.view.link.send = lambda message, jpegs: self.batches.append(message | {"jpegs": jpegs})

    def setting(self, **positions):
        return list((self.start | positions).values())

    def wish(self, *settings, density=0, seen=None):
        """Move to the first of these settings, and ask for all of them."""
        wishes = [{"setting": setting, "density": density} for setting in settings]
        seen = len(self.batches) if seen is None else seen
        message = {"now": settings[0], "wishes": wishes, "seen": seen}
        self.view.link._handle_custom_msg(message, [])

    def frames(self):
        """Let the kernel grant every wish, and give the frames that it sends."""
        before = len(self.batches)
        while self.view.draw_slice():
            pass
        return [
            frame | {"jpeg": jpeg}
            for batch in self.batches[before:]
            for frame, jpeg in zip(batch["frames"], batch["jpegs"], strict=True)
        ]

    def frame(self, density=0, **positions):
        self.wish(self.setting(**positions), density=density)
        (frame,) = self.frames()
        return frame
