"""Writing films as phones and editors do."""

from fractions import Fraction

import av


def write_film(path, pictures, rate=10, codec="libx264", tags=None, options=None, **settings):
    """`pictures` are arrays or frames. `settings` are the encoder's, `options` the file's."""
    quick = {
        "libx264": {"preset": "ultrafast", "crf": "18", "g": "10"},
        "libsvtav1": {"preset": "12"},
    }
    options = {"movflags": "+use_metadata_tags"} if tags else options
    with av.open(str(path), "w", options=options) as film:
        film.metadata.update(tags or {})
        track = film.add_stream(codec, rate, quick.get(codec))
        for name, value in settings.items():
            setattr(track.codec_context, name, value)
        for number, picture in enumerate(pictures):
            frame = picture
            if not isinstance(frame, av.VideoFrame):
                frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
            if number == 0:
                track.width, track.height = frame.width, frame.height
            frame.pts = number if frame.pts is None else frame.pts
            frame.time_base = Fraction(1, rate)
            film.mux(track.encode(frame))
        film.mux(track.encode())
    return path
