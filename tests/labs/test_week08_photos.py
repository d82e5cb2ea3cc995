"""A learner's own photo, from the file to the lab."""

from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, JpegImagePlugin
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week08 as labs
from coursekit.labs.week08 import photos

QUARTERS = np.array([[[200, 30, 30], [30, 200, 30]], [[30, 30, 200], [240, 240, 240]]], np.uint8)


def quartered(width=64, height=32):
    return Image.fromarray(QUARTERS).resize((width, height), Image.Resampling.NEAREST)


def saved(image, name, **options):
    image.save(name, **options)
    return photos.read(name)


def corners(photo):
    assert photo.pixels.dtype == np.uint8
    return photo.pixels[[0, -1]][:, [0, -1]].astype(int)


def turned(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


@pytest.mark.parametrize(
    ("mode", "name"),
    [("RGB", "a.jpg"), ("RGB", "é $x.PNG"), ("CMYK", "a.jpg"), ("P", "a.png"), ("RGBA", "a.png")],
)
def test_colors_survive(mode, name):
    photo = saved(quartered().convert(mode, palette=Image.Palette.ADAPTIVE), name)
    assert photo.pixels.shape == (32, 64, 3) and photo.note == ""
    assert corners(photo) == approx(QUARTERS, abs=4)


@pytest.mark.parametrize(("mode", "name"), [("L", "a.jpg"), ("L", "a.png"), ("1", "a.png")])
def test_gray_becomes_three_equal_channels(mode, name):
    gray = quartered().convert(mode)
    expected = np.dstack([np.array(gray.convert("L"))] * 3)
    assert saved(gray, name).pixels.astype(int) == approx(expected, abs=2)


def test_sixteen_bit_gray_is_scaled_and_not_clipped():
    deep = Image.fromarray(np.array([[0, 1000, 32896, 65535]], dtype=np.uint16))
    assert saved(deep, "a.png").pixels[0].tolist() == [[v] * 3 for v in (0, 3, 128, 255)]
    assert saved(deep, "b.png", transparency=1000).pixels[0, :, 0].tolist() == [0, 255, 128, 255]


@pytest.mark.parametrize("mode", ["RGBA", "LA"])
def test_transparency_is_filled_with_white(mode):
    black = np.array([[[0, 0, 0, alpha] for alpha in (0, 128, 255)]], dtype=np.uint8)
    photo = saved(Image.fromarray(black).convert(mode), "a.png")
    assert photo.pixels[0].tolist() == [[v] * 3 for v in (255, 127, 0)]
    assert "filled with white" in photo.note


def test_a_transparent_palette_entry_is_filled_with_white():
    image = quartered().quantize(4)
    photo = saved(image, "a.png", transparency=image.getpixel((0, 0)))
    assert corners(photo)[0].tolist() == [[255, 255, 255], [30, 200, 30]]


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize(("orientation", "turns"), [(1, 0), (3, 2), (6, -1), (8, 1)])
def test_exif_rotation_is_applied(name, orientation, turns):
    photo = saved(quartered(), name, exif=turned(orientation))
    assert photo.pixels.shape[:2] == ((64, 32) if turns % 2 else (32, 64)) and photo.note == ""
    assert corners(photo) == approx(np.rot90(QUARTERS, turns), abs=4)


def test_damaged_exif_is_ignored():
    photo = saved(quartered(), "a.jpg", exif=turned(6).tobytes()[:-12])
    assert corners(photo) == approx(QUARTERS, abs=4)


def test_a_phone_photo_is_shrunk_while_it_is_decoded_and_the_lab_says_so(monkeypatch):
    quartered(4032, 3024).save("phone.jpg", exif=turned(6))
    decoded, load = [], JpegImagePlugin.JpegImageFile.load
    monkeypatch.setattr(
        JpegImagePlugin.JpegImageFile, "load", lambda self: decoded.append(self.size) or load(self)
    )
    frame = labs.compression(Path("phone.jpg")).at(K=4)
    assert max(map(max, decoded)) <= 4032 / 4
    assert "Shrunk from 3,024 × 4,032 to 450 × 600." in frame.caption
    assert frame["copy"][0, 0].astype(int) == approx(QUARTERS[1, 0], abs=4)


def test_a_large_png_is_shrunk_too():
    assert saved(quartered(1800, 900), "a.png").note == "Shrunk from 1,800 × 900 to 600 × 300."


def refusal(photo):
    with pytest.raises(CourseError) as caught:
        labs.compression(photo)
    said = str(caught.value)
    assert said.endswith(".") and ". " not in said and "\n" not in said
    return said


@pytest.mark.parametrize("name", ["missing.jpg", "", ".", "x" * 5000])
def test_a_missing_file(name):
    assert "There is no file called" in refusal(name)


def test_files_that_are_not_jpeg_or_png():
    Path("text.jpg").write_text("not a picture")
    Path("empty.png").touch()
    quartered().save("a.bmp")
    for name in ("text.jpg", "empty.png", "a.bmp"):
        assert "is not a JPEG or PNG" in refusal(name)


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_file_that_was_cut_short(name):
    Image.fromarray(np.random.default_rng(0).integers(256, size=(99, 99), dtype="u1")).save(name)
    Path(name).write_bytes(Path(name).read_bytes()[:2000])
    assert "damaged or incomplete" in refusal(name)


@pytest.mark.parametrize("height", [8001, 10_000, 20_000], ids=["ours", "warning", "error"])
def test_past_the_limit_whatever_pillow_makes_of_it(height):
    Image.new("1", (10_000, height)).save("huge.png")
    assert "over the limit of 80 megapixels" in refusal("huge.png")


@pytest.mark.parametrize(
    ("array", "phrase"),
    [
        (np.zeros((4, 4, 2)), "shape"),
        (np.zeros((0, 4, 3)), "shape"),
        (np.full((4, 4, 3), 0.5), "0 to 255"),
        (np.full((4, 4, 3), 300), "0 to 255"),
    ],
)
def test_arrays_that_are_not_photos(array, phrase):
    assert phrase in refusal(array)


@pytest.mark.parametrize("size", [(1, 1), (64, 32), (600, 1), (1, 600)])
def test_a_picture_with_fewer_colors_than_k_is_copied_exactly(size):
    quartered(*size).save("few.png")
    frame = labs.compression("few.png").at(K=64)
    assert np.array_equal(frame["copy"], quartered(*size))
    assert "The copy is exact. Fewer than K colors" in frame.caption


def marked(width, height, mark=(220, 0, 0)):
    """White above blue, with a mark of 3 × 3 pixels."""
    picture = np.full((height, width, 3), 255, dtype=np.uint8)
    picture[height // 2 :] = (30, 30, 200)
    picture[40:43, 70:73] = mark
    return picture


@pytest.mark.parametrize("mark", [(220, 0, 0), (250, 250, 250)])
def test_a_small_mark_in_a_three_color_picture_is_kept(mark):
    picture = marked(600, 400, mark)
    lab = labs.compression(picture)
    frames = [lab.at(K=K) for K in lab.controls["K"].values]
    assert all(np.array_equal(frame["copy"], picture) for frame in frames[2:])
    assert len({frame.pixels.tobytes() for frame in frames}) == len(frames)


def test_lines_one_pixel_wide_are_all_on_the_screen():
    picture = np.full((60, 600, 3), 255, dtype=np.uint8)
    picture[:, 5::20] = (255, 0, 0)
    lab = labs.compression(picture)
    pixels, (left, bottom, right, top) = lab.at().pixels.astype(int), lab.axes[1].bbox.extents
    red, green, _, _ = pixels[-round((bottom + top) / 2), round(left) : round(right)].T
    assert right - left < 600 and np.sum(np.diff(1 * (red - green > 50)) == 1) == 30


def test_a_small_mark_is_kept_among_hundreds_of_shades():
    picture = marked(400, 300)
    grain = np.random.default_rng(0).integers(0, 8, picture.shape)
    copy = labs.compression(np.maximum(picture - grain, 0)).at(K=16)["copy"]
    assert copy[41, 71].astype(int) == approx([220, 0, 0], abs=8)


def test_a_failing_attempt_is_given_its_own_quality():
    picture = np.array(quartered())
    frame = labs.compression(picture, lambda X, starts: starts[0] // 2).at(my_attempt=True)
    error = np.mean((frame["copy"] - picture.astype(float)) ** 2)
    assert frame.caption.startswith(f"With your code: Quality {10 * np.log10(255**2 / error):.1f} ")
