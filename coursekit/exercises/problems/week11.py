"""Windows, boxes and the scores of a pipeline, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import ceiling, distortion, windows
from coursekit.models.types import Array

_ROW = np.array([[0.1, 0.2, 0.6, 0.8]])
_GAINS = ceiling.ceiling_gains(np.array([60, 64, 85, 100]))
_EDITS = ceiling.edit_distance("SVVIM", "SWIM") + ceiling.edit_distance("POL", "POOL")
_MERGED = windows.merge_hits(
    np.array([(4, left, 20, left + 20) for left in (30, 40, 52, 80)]), np.ones(4), 2
)[0]
_BOX = "A box is (top, left, bottom, right)."


def _distorted(right: float) -> Array:
    return distortion.distort(_ROW, np.zeros((1, 4)), np.full((1, 4), right))[0]


PROBLEMS = (
    Problem(
        "precision_among_many_patches",
        "Of 9,100 small pictures, 100 show text. A classifier finds all 100, but also says "
        "“text” for 1% of the others. What is its precision?",
        (
            Blank(
                "precision",
                100 / 190,
                {
                    "That is the recall. Precision divides by all the predicted positives.": 1.0,
                    "That is the share of the predicted positives that are wrong.": 90 / 190,
                },
            ),
        ),
        (
            "There are 100 true positives, and 1% of 9,000 = 90 false positives.",
            "Precision is the share of the predicted positives that are right: 100 / 190 = 0.526.",
        ),
    ),
    Problem(
        "count_the_windows",
        "A picture is 100 × 130. How many windows of 20 × 30 fit in it, at a stride of 8?",
        (
            Blank(
                "windows",
                windows.count_windows((100, 130), (20, 30), 8),
                {
                    "Add 1 in each direction, for the starting position.": 10 * 12,
                    "Round down: half a step is not allowed.": 11 * 14,
                    "Multiply the rows by the columns.": 11 + 13,
                },
            ),
        ),
        (
            "Down: (100 − 20) / 8 = 10 steps, so there are 11 rows of windows.",
            "Across: (130 − 30) / 8 = 12.5, so 12 whole steps, and 13 columns.",
            "11 × 13 = 143.",
        ),
    ),
    Problem(
        "pyramid_level_by_hand",
        "A picture is 400 pixels high, and its image pyramid has the factor 2. How high is level "
        "3? A person is 30 pixels tall on that level. How tall are they in the picture?",
        (
            Blank("level 3", 400 // 2**3, {"Level 0 is the picture, so halve three times.": 100}),
            Blank("person", 30 * 2**3, {"The scale is 2³, not 2 × 3.": 180}),
        ),
        (
            "The scale of level 3 is 2³ = 8, so the level is 400 / 8 = 50 pixels high.",
            "In the picture, the person is 30 × 8 = 240 pixels tall.",
        ),
    ),
    Problem(
        "distort_a_row",
        "Columns 0 to 3 of a row hold 0.1, 0.2, 0.6, 0.8. Each new pixel is read from column "
        "c + right. What is the new column 1 if right = −1? And if right = 0.5?",
        (
            Blank("right = −1", _distorted(-1)[1], {"Read from column 1 − 1 = 0.": 0.6}),
            Blank("right = 0.5", _distorted(0.5)[1], {"Read from 1.5, not from 0.5.": 0.15}),
        ),
        (
            "With right = −1, column 1 is read from column 0, which holds 0.1.",
            "With right = 0.5, it is read halfway between columns 1 and 2: (0.2 + 0.6) / 2 = 0.4.",
        ),
    ),
    Problem(
        "edge_filter_by_hand",
        "Three neighboring pixels hold 0.7, 0.5, 0.2. What does the filter (−1, 0, 1) give at the "
        "middle one? What does it give after 0.2 is added to all three?",
        (
            Blank("before", 0.2 - 0.7),
            Blank("after", 0.4 - 0.9, {"Both neighbors rise by 0.2.": -0.3}),
        ),
        (
            "The right neighbor minus the left neighbor is 0.2 − 0.7 = −0.5.",
            "In brighter light it is 0.4 − 0.9 = −0.5 again.",
        ),
    ),
    Problem(
        "box_in_the_full_picture",
        "A pyramid has the factor 1.5. On level 2, a window 16 high and 20 wide has top 4 and "
        "left 12. Where are its bottom and right in the full-size picture?",
        (
            Blank(
                "bottom",
                (4 + 16) * 1.5**2,
                {
                    "Add the height, and then scale.": 4 * 2.25 + 16,
                    "The scale is 1.5², not 1.5 × 2.": 60.0,
                },
            ),
            Blank(
                "right",
                (12 + 20) * 1.5**2,
                {
                    "Add the width, and then scale.": 12 * 2.25 + 20,
                    "The scale is 1.5², not 1.5 × 2.": 96.0,
                },
            ),
        ),
        (
            "On the level, the bottom is 4 + 16 = 20 and the right is 12 + 20 = 32.",
            "The scale is 1.5² = 2.25. So they become 20 × 2.25 = 45 and 32 × 2.25 = 72.",
        ),
    ),
    Problem(
        "iou_by_hand",
        f"{_BOX} What is the IoU of (0, 0, 4, 6) and (1, 2, 5, 8)?",
        (
            Blank(
                "IoU",
                windows.intersection_over_union((0, 0, 4, 6), (1, 2, 5, 8)),
                {
                    "The sum of the areas counts the intersection twice.": 12 / 48,
                    "Divide by the union, not by the area of one box.": 12 / 24,
                },
            ),
        ),
        (
            "The intersection is 4 − 1 = 3 high and 6 − 2 = 4 wide, so its area is 12.",
            "Each box has an area of 24, so the union is 24 + 24 − 12 = 36.",
            "IoU = 12 / 36 = 0.333.",
        ),
    ),
    Problem(
        "suppress_by_hand",
        "Boxes 1, 2 and 3 score 0.7, 0.8 and 0.9. Box 2 has an IoU of 0.6 with each of the others. "
        "Boxes 1 and 3 have an IoU of 0.3. How many boxes does non-maximum suppression keep with a "
        "limit of 0.5? And with 0.2?",
        (
            Blank("limit 0.5", 2, {"Box 2 is removed, so it cannot remove box 1.": 1}),
            Blank("limit 0.2", 1, {"Now an IoU of 0.3 is above the limit too.": 2}),
        ),
        (
            "Box 3 has the highest score, so it is kept. At either limit, it removes box 2.",
            "Box 1 is compared only with box 3. As 0.3 is below 0.5, it stays: 2 boxes are kept.",
            "But 0.3 is above 0.2, so with that limit only 1 box is kept.",
        ),
    ),
    Problem(
        "merge_a_line_of_boxes",
        "Four boxes on one line are each 20 wide, with lefts 30, 40, 52 and 80. Here all that "
        "overlap are linked, and a word needs two boxes. What are the word's left and right?",
        (
            Blank("left", int(_MERGED[1])),
            Blank(
                "right",
                int(_MERGED[3]),
                {
                    "The box at 52 is linked to the one at 40, so it joins too.": 60,
                    "The box at 80 overlaps no other.": 100,
                    "That is the last box's left. Add its width.": 52,
                },
            ),
        ),
        (
            "The boxes cover 30–50, 40–60, 52–72 and 80–100.",
            "The first three form a group. The last is alone, and is dropped.",
            "The word runs from 30 to 72.",
        ),
    ),
    Problem(
        "edits_and_accuracy",
        "SWIM is read as SVVIM, and POOL as POL. What is the total edit distance? What is the "
        "character accuracy?",
        (
            Blank("edits", _EDITS, {"VV needs two edits to become W.": 2}),
            Blank("accuracy", 1 - _EDITS / 8, {"That is the share of errors.": _EDITS / 8}),
        ),
        (
            "In SVVIM, replace one V and delete the other. In POL, insert an O. That is 3 edits.",
            "There are 8 true letters, so the accuracy is 1 − 3/8 = 0.625.",
        ),
    ),
    Problem(
        "ceiling_of_the_middle_stage",
        "A pipeline scores 60%. With the ground truth for stage 1 it scores 64%, and for stages 1 "
        "and 2 it scores 85%. With all three it scores 100%. How many points do stages 2 and 3 "
        "gain?",
        (
            Blank("stage 2", int(_GAINS[1]), {"Subtract the previous score, not the first.": 25}),
            Blank("stage 3", int(_GAINS[2]), {"Subtract the previous score, not the first.": 40}),
        ),
        ("Stage 2 gains 85 − 64 = 21 points.", "Stage 3 gains 100 − 85 = 15 points."),
    ),
)
