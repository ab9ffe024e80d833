"""Making any move by taps: pick, preview, confirm.

A page sends the taps so far, and draws the `Draft` that they come to. A draft knows which move the
player is putting together, so the engine can say what that move would do, or why it is refused.
`tapping.py` is the way in, and there is a file for each kind of draft.
"""
