# %% [markdown]
r"""
# Week 11: Photo OCR

Point a phone at a street sign, and it can tell you what the sign says. That is **photo OCR**, for *optical character recognition*. In week 4, somebody had already found each digit and cut it out for you. This week nobody has. We get a wall with words
somewhere on it, and we must return the text. How far can we get with only the models that you have already built?

You will write the code that finds the words, train three networks on data made by a program, and measure which network most needs improving.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: windows | `sliding_windows`, `image_pyramid` | 60 minutes |
| 2 | 3–4: data, and a detector | `distort_image` | 55 minutes |
| 3 | 5–6: the scan | `scan_picture`, a plot, `intersection_over_union` | 70 minutes |
| 4 | 7: one box for each word | `non_maximum_suppression`, `merge_hits` | 70 minutes |
| 5 | 8–10: reading, and what to improve | `ceiling_gains` | 60 minutes |
| 6 | 11–12: two questions, the test; on your own | | 70 minutes |

First, recall precision from week 6.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.ndimage import map_coordinates

from coursekit import check, hint, my, problem, quiz, show_source, solution
from coursekit.labs import week11 as labs
from coursekit.models import distortion, features, logistic, network, windows
from coursekit.models.windows import resize
from coursekit.ocr import examples, fonts, pipeline, scenes, scoring
from coursekit.plots import week11 as pictures

# %%
problem("precision_among_many_patches")

# %% [markdown]
r"""
## 1. One hard question, three easy ones

Here are three of our scenes. Each is an array of 108 rows and 200 columns, with values from 0 for black to 1 for white. They are not real signs: a program painted the letters onto photographs of brick and grass. The words are random, so spelling cannot help.
"""

# %%
validation = scenes.make("validation", 20)
pictures.gallery(validation[:3], alt="Three synthetic scenes, each under the text that it holds.")

# %% [markdown]
r"""
Could one classifier take the picture and name the word? Words of eight letters would need $26^8$ classes, about 200 billion. So we split the job into stages, and pass each stage's output to the next. Such a chain is a **pipeline**:

| Stage | Gets | Asks about a small patch | Gives |
|---|---|---|---|
| 1. **Detection** | the picture | Is this text? | a box around each word |
| 2. **Segmentation** | one box | Is this a gap between letters? | the places to cut |
| 3. **Recognition** | one piece | Which letter is this? | a letter |

Each question is ordinary classification. But later stages inherit the earlier mistakes: nothing can read a word that was never detected.

## 2. Sliding windows

A classifier tells you *what* a patch shows, and we need to know *where* the text is. So we ask it everywhere. Put a rectangle, the **window**, on the top left corner of the picture, and classify the pixels inside it. Move it right, and ask again. At the end of the row, go back and move down. This is the **sliding window** method, and the length of a step is the **stride**.

Here is a window of 2 × 3 in a picture of 5 × 7, at a stride of 2. The height always comes first.
"""

# %%
pictures.window_steps((5, 7), (2, 3), stride=2)

# %% [markdown]
r"""
The window can move down by $5 - 2 = 3$ pixels, which allows one whole step. With its starting position, that makes 2 rows of windows. For a picture of $H \times W$, a window of $h \times w$ and a stride $s$:

$$\text{number of windows} = \left( \left\lfloor \frac{H - h}{s} \right\rfloor + 1 \right) \left( \left\lfloor \frac{W - w}{s} \right\rfloor + 1 \right)$$

The brackets $\lfloor\ \rfloor$ mean "round down". For example, search a photo of 240 × 320 for pedestrians, with a window of 82 × 36 and a stride of 4:

1. Down: $(240 - 82) / 4 = 39.5$, so there are 39 steps and 40 rows.
2. Across: $(320 - 36) / 4 = 71$ steps, so 72 columns.
3. That makes $40 \times 72 = 2{,}880$ windows.

A stride of 8 needs only a quarter of them, but may skip the position where the window fits.
"""

# %%
problem("count_the_windows")

# %% [markdown]
r"""
### Exercise: sliding windows

One window is `image[top:top + height, left:left + width]`, and `.ravel()` turns it into a vector. Loop over `top` and `left`, and collect the vectors. They form a matrix $X$ with one example in each row, ready for any classifier.
"""


# %%
def sliding_windows(image, shape, stride):
    """Every window that fits, from left to right and then from top to bottom.

    image:   (H, W)
    shape:   the window's (height, width), no larger than the image
    stride:  the step in pixels, both across and down
    returns: (number of windows, height * width)
    """
    raise NotImplementedError


check(sliding_windows)

# %% [markdown]
r"""
### Near and far

A person close to the camera is too tall for the window. We cannot enlarge the window, because the classifier takes a fixed number of inputs. So we shrink the picture, and search again with the same window.
"""

# %%
pictures.pedestrians()

# %% [markdown]
r"""
These copies form an **image pyramid**. Each level is $f$ times smaller than the one before. So level $k$ is $f^k$ times smaller than the picture, and $f^k$ is its **scale**:

$$\text{size of level } k = \frac{H}{f^k} \times \frac{W}{f^k}$$

In the drawing, $f = 1.5$. Level 2 has a scale of $1.5^2 = 2.25$, so it is $240 / 2.25 \approx 107$ pixels high. To return to the original picture, multiply by the scale. The person who fills the window on level 2 is $82 \times 2.25 \approx 184$ pixels tall.
"""

# %%
problem("pyramid_level_by_hand")

# %% [markdown]
r"""
### Exercise: the pyramid

`resize(image, (height, width))` does the shrinking. It needs whole numbers, so `round` them.
"""


# %%
def image_pyramid(image, factor, levels):
    """Smaller and smaller copies, each resized from the original.

    image:   (H, W)
    factor:  f, a number above 1
    levels:  how many pictures to give, the full-size one included
    returns: a list of pictures, the largest first
    """
    raise NotImplementedError


check(image_pyramid)

# %% [markdown]
r"""
---

**End of sitting 1.** You can cut out windows at every place and size. To classify them, we need thousands of labeled examples, and we have none. Where can we get them?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Synthetic data

Every computer holds labeled pictures of letters: its fonts. A program can paint random letters on random backgrounds, and record the label and position of each. Examples made by a program are **synthetic data**.

We have only six fonts to train on, so we also make changed copies of their letters. Adding changed copies that keep their labels is **data augmentation**. Our main change is a **warp**, or distortion, in which each new pixel is read from a nearby place in the old picture. Two arrays of offsets say how far down and how far right that place is, for row $r$ and column $c$:

$$\text{new}[r, c] = \text{old}\big[\, r + \text{down}[r, c],\; c + \text{right}[r, c] \,\big]$$

| Column | 0 | 1 | 2 | 3 |
|---|--:|--:|--:|--:|
| old row | 0 | 0 | 1 | 0 |
| new row, if right = 1 | 0 | 1 | 0 | 0 |
| new row, if right = 0.5 | 0 | 0.5 | 0.5 | 0 |

With right = 1, each pixel copies its right neighbor, so the picture moves *left*. A place halfway between two pixels gets their average. If the offsets differ across the picture, the letter leans, stretches or bends.
"""

# %%
problem("distort_a_row")

# %% [markdown]
r"""
### Exercise: distort a picture

`rows, columns = np.indices(image.shape)` gives two arrays that hold each pixel's own row and column. SciPy's `map_coordinates(image, [r, c], order=1, mode="nearest")` reads the picture at the places in the arrays `r` and `c`. `order=1` averages between pixels, and `mode="nearest"` uses the nearest pixel for a place outside the picture.
"""


# %%
def distort_image(image, down, right):
    """The picture in which pixel (r, c) is read from (r + down, c + right).

    image, down, right: (H, W) each
    returns:            (H, W)
    """
    raise NotImplementedError


check(distort_image)

# %% [markdown]
r"""
### Lab: new letters from old

The second slider adds **pixel noise**, a separate random number for every pixel. Try each slider with the other at zero.

**Predict first:** which one can imitate another font? Can you have too much of it?
"""

# %% notches={"warp": [0, 2]}
labs.synthesis(distort_image).show()

# %% [markdown]
r"""
A small warp gives a wide A, a narrow A or a leaning A, as other fonts would. Noise leaves the shape unchanged. Near a warp of 2, some letters are unreadable. **A useful change resembles the variation in real data, and leaves the label true.**

### What to hold out

Suppose that we shuffle our letters, and hold some out for testing. Each of those has almost identical copies in the training set, so the score says little about a new font. Instead we hold out whole font families, and whole backgrounds.
"""

# %%
pictures.typefaces("GJMQRWAK")

# %% [markdown]
r"""
For backgrounds, training and validation use different parts of the brick and grass photographs, and the test uses gravel.

## 4. Train the detector

Words come in all lengths, so no window fits them all. Our detector, the classifier of stage 1, looks for a *part* of a word, in a window of 16 × 20. We paint 200 training scenes, with warped letters, and cut examples from them.
"""

# %%
training = scenes.make("train", 200)
cut_out, is_text = examples.for_detector(training[:20], np.random.default_rng(0), raw=True)
pictures.window_rows(
    {"y = 1: text that fits the window": cut_out[is_text == 1], "y = 0": cut_out[is_text == 0]},
    alt="Positive windows fit a line of text. Negative ones show wall, or text that does not fit.",
)

# %% [markdown]
r"""
Many negative examples contain text that is too high, too low or of the wrong size. They teach the detector to say yes only when the text *fits*. Then a yes also tells us where the line is, and how tall.

### Edges

Pixel values depend on the light as much as on the letter. **Edges**, the places where the brightness changes, make better features.
"""

# %%
clean, y_clean = examples.clean_letters(fonts.DEJAVU)
pictures.edge_features(clean[fonts.ALPHABET.index("R")])

# %% [markdown]
r"""
To find edges, take each pixel's right neighbor minus its left neighbor. That is a weighted sum of three pixels, with the weights $(-1, 0, 1)$. A small set of weights that is applied at every position is a **filter**. Here it crosses a dark stroke:

| Pixel | 0.8 | 0.8 | 0.8 | 0.2 | 0.2 | 0.8 | 0.8 | 0.8 |
|---|--:|--:|--:|--:|--:|--:|--:|--:|
| Right minus left | | 0 | −0.6 | −0.6 | 0.6 | 0.6 | 0 | |

The positive results form the first **edge map** in the picture, and the negative results form the second. The neighbors below and above give the other two. We add up each map in blocks of 2 × 2, so that a small shift matters less. Without the border, each map has 7 × 9 blocks. After scaling, these 252 sums are the window's features.
"""

# %%
problem("edge_filter_by_hand")

# %% [markdown]
r"""
The detector is a network with one hidden layer, trained by mini-batch gradient descent. A last epoch with a smaller $\alpha$ lets the weights settle. `is_it_text` takes a matrix of windows, computes their features, and gives each a **score**: its probability of being text.
"""


# %%
def fit_network(X, y, hidden, epochs, alpha):
    rng = np.random.default_rng(0)
    Y = y[:, None] if y.max() == 1 else network.one_hot(y, y.max() + 1)
    weights = network.initialize([X.shape[1], *hidden, Y.shape[1]], 0.1, rng)
    for rate in [alpha] * epochs + [alpha / 5]:
        [weights] = network.train(
            weights, X, Y, lam=1, alpha=rate, epochs=1, batch_size=32, rng=rng
        )
    return weights


X_text, y_text = examples.for_detector(training, np.random.default_rng(0))
detector = fit_network(X_text, y_text, hidden=[24], epochs=3, alpha=1)


def is_it_text(X):
    return pipeline.probability(detector, X)


# %% [markdown]
r"""
---

**End of sitting 2.** The detector can judge one window. How do its answers become places in a picture?
"""

# %% [markdown]
r"""
## 5. The scan

A scan scores every window on every level of the pyramid, and records where each window was. We write a place as a **bounding box**, or just a box: four numbers (top, left, bottom, right). Rows count downward, so the top is the smaller number.

Boxes from different levels must be comparable, so we convert them all to the full-size picture. For a window of $h \times w$ on level $k$:

$$\text{box} = f^k \times (\text{top},\; \text{left},\; \text{top} + h,\; \text{left} + w)$$

Our pyramid has $f = 1.25$. Take the window with top 8 and left 40 on level 1:

1. It measures 16 × 20, so on that level its box is (8, 40, 24, 60).
2. The scale is 1.25, so in the picture its box is (10, 50, 30, 75).

The box has moved, and it has also grown, to 20 × 25.
"""

# %%
problem("box_in_the_full_picture")

# %% [markdown]
r"""
### Exercise: scan a picture

For each level, cut out the windows with your `sliding_windows`, and score them all with one call of `classify`. Then loop over the same tops and lefts, in the same order, to make their boxes.
"""


# %%
def scan_picture(classify, pyramid, factor, shape, stride):
    """The box and the score of every window, level after level.

    classify: a function; classify(X) returns one score for each row of X
    pyramid:  a list of pictures, the largest first; the window fits in each
    factor:   f, so level k has the scale factor**k
    shape:    the window's (height, width)
    returns:  boxes (n, 4) in the full-size picture, not rounded; and scores (n,)
    """
    raise NotImplementedError


check(scan_picture)

# %% [markdown]
r"""
Now scan the first validation scene. A window whose score reaches a threshold is a **hit**. We use 0.95, and the opening problem shows why it is so high: among thousands of windows, even a few percent of false positives would outnumber the true hits.
"""

# %% tags=["varies"]
scene = validation[0]
pyramid = my.image_pyramid(scene.picture, 1.25, 4)
all_boxes, all_scores = my.scan_picture(is_it_text, pyramid, 1.25, (16, 20), 2)
hit_boxes, hit_scores = all_boxes[all_scores >= 0.95], all_scores[all_scores >= 0.95]

print(f"{len(all_boxes):,} windows, {len(hit_boxes)} hits")

# %% [markdown]
r"""
### Draw it yourself

At which heights is the text? The middle row of a box is the average of its top and bottom. Plot `all_scores` against the middle rows of `all_boxes`, as dots: `plt.plot(x, y, ".")`. Label the axes.
"""

# %%
# Your turn: plot each window's score against its middle row.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
plt.plot((all_boxes[:, 0] + all_boxes[:, 2]) / 2, all_scores, ".")
plt.xlabel("middle row of the window")
plt.ylabel("score")
plt.show()
```

The scores near 1 form three narrow peaks, one for each word. The few between them are false positives.

</details>

### Lab: move the window

The position sliders move the cross, and the window goes to the nearest place that the scan visits. Move it 6 pixels along the word, and then 6 pixels up. Then try the scale: each word fits the window best at its own scale.

**Predict first:** at a stride of 12, neighboring windows still overlap. Will every word still get hits?
"""

# %% notches={"position across": [56, 62, 68, 90], "position down": [24, 84, 90], "stride": [4, 12], "scale": [1.25]}
labs.window(detector, scene.picture, sliding_windows, image_pyramid, scan_picture).show()

# %% [markdown]
r"""
No. A window that is a few pixels too high is what we labeled 0, so the hits lie in thin lines. A long stride can step over such a line.

## 6. How much do two boxes overlap?

The scene has three words, but far more hits, because neighboring windows see almost the same pixels. To remove the duplicates, we need a number that says how similar two boxes are.
"""

# %%
pictures.overlaps()

# %% [markdown]
r"""
The **intersection** is the area inside both boxes. The **union** is the area inside at least one. Their ratio is the **intersection over union** (IoU):

$$\text{IoU} = \frac{\text{intersection}}{\text{area}_a + \text{area}_b - \text{intersection}}$$

Adding the two areas counts the intersection twice, so we subtract it once. IoU is 0 for separate boxes, and 1 for identical ones. In the middle picture, $a = (0, 0, 4, 5)$ and $b = (2, 1, 6, 6)$:

1. The intersection's height is the smaller bottom minus the larger top: $4 - 2 = 2$.
2. Its width is the smaller right minus the larger left: $5 - 1 = 4$.
3. Its area is $2 \times 4 = 8$. Each box has an area of 20, so the union is $20 + 20 - 8 = 32$.
4. IoU $= 8 / 32 = 0.25$.

If the height or the width is negative, the boxes do not overlap, and the IoU is 0.
"""

# %%
problem("iou_by_hand")

# %% [markdown]
r"""
### Exercise: intersection over union

Follow the four steps. `a[0]` is the top of `a`, and `a[2]` is its bottom.
"""


# %%
def intersection_over_union(a, b):
    """The area that two boxes share, divided by the area that they cover together.

    a, b:    (4,) each: top, left, bottom, right
    returns: one number from 0 to 1
    """
    raise NotImplementedError


check(intersection_over_union)

# %% [markdown]
r"""
---

**End of sitting 3.** You can tell when two hits show the same thing. Which of them should you keep?
"""

# %% [markdown]
r"""
## 7. From hits to words

### Non-maximum suppression

Here a pedestrian detector has found two people twice each. For each person, we want only the hit with the highest score.
"""

# %%
pictures.duplicate_hits()

# %% [markdown]
r"""
The method is **non-maximum suppression** (NMS). Visit the hits from the highest score to the lowest. Keep a hit unless its IoU with a hit that you have *already kept* is above a limit. With a limit of 0.5:

| Hit | Score | IoU with the kept hits | Decision |
|---|--:|---|---|
| A | 0.95 | none is kept yet | keep |
| B | 0.9 | 0.63 with A | remove |
| C | 0.8 | 0.09 with A | keep |
| D | 0.7 | 0.01 with A, 0.64 with C | remove |

B is removed although it scores more than C. So a higher threshold could not do this job: it would lose the second person before it lost the duplicate.
"""

# %%
problem("suppress_by_hand")

# %% [markdown]
r"""
### Exercise: non-maximum suppression

`np.argsort(-scores)` gives the row numbers from the highest score to the lowest. Build a list of those that you keep, using your `intersection_over_union`.
"""


# %%
def non_maximum_suppression(boxes, scores, limit):
    """Which hits to keep.

    boxes:   (n, 4)
    scores:  (n,)
    limit:   a hit is removed if its IoU with a kept hit is above this
    returns: an array of the row numbers that are kept, the highest score first
    """
    raise NotImplementedError


check(non_maximum_suppression)

# %%
survivors = my.non_maximum_suppression(hit_boxes, hit_scores, 0.6)
pictures.gallery(
    [scene, scene],
    titles=[f"All {len(hit_boxes)} hits", f"The {len(survivors)} that are kept"],
    boxes=[hit_boxes, hit_boxes[survivors]],
    alt="Many boxes cover each word. After suppression, a chain of overlapping boxes is left.",
)

# %% [markdown]
r"""
### Merging

For pedestrians we would be finished, because one window holds a whole person. But our window holds only part of a word. So we chose a limit of 0.6, which leaves a chain of overlapping boxes on each word. Now we merge each chain into one box. **This is the hardest step of the week.**

Call two boxes *linked* if their IoU is above 0.1. The two ends of a word are not linked to each other, but a chain of links joins them. So we let a group grow:

1. Put all the boxes in a waiting list. Take one out, to start a group.
2. For each box in the group, move every waiting box that is linked to it into the group. The new members get their turn too.
3. When all the members have had their turn, the group is complete. Start the next one, until no box is waiting.

For example, take the boxes P = (10, 0, 26, 20), Q = (12, 10, 28, 30), R = (11, 22, 27, 42) and S = (11, 90, 27, 110), and start with P. Only P and Q, and Q and R, overlap:

| Turn of | Linked and waiting | Group | Still waiting |
|---|---|---|---|
| P | Q | P, Q | R, S |
| Q | R | P, Q, R | S |
| R | none | P, Q, R: complete | S |

S forms a group alone. Such a small group is probably a false positive, and we drop it.

A word's box runs from its group's smallest left to its largest right. Its top and bottom are *averages*, because each hit is a little too high or too low, and those errors partly cancel. We weight the averages by the scores. With equal scores, P, Q and R give (11, 0, 27, 42).
"""

# %%
problem("merge_a_line_of_boxes")

# %% [markdown]
r"""
### Exercise: merge the hits

Let `waiting` and `group` be lists of row numbers. In Python, `for i in group:` also visits the items that you append during the loop, as step 2 needs. But do not remove items from a list while you loop over it: loop over `waiting.copy()`.

A group's top is `np.average(boxes[group, 0], weights=scores[group])`. `sorted` puts a list of boxes in order of their tops.
"""


# %%
def merge_hits(boxes, scores, fewest):
    """One box for each group of linked boxes. Two are linked if their IoU is above 0.1.

    boxes:   (n, 4)
    scores:  (n,)
    fewest:  a group with fewer boxes than this is dropped
    returns: (words, 4) from the top down; empty if no group is large enough
    """
    raise NotImplementedError


check(merge_hits)

# %% [markdown]
r"""
### Lab: suppress and merge

Here a word needs at least four boxes.

**Predict first:** a limit of 0 removes every overlap. Will that give cleaner words?
"""

# %%
labs.suppression(detector, scene.picture, non_maximum_suppression, merge_hits).show()

# %% [markdown]
r"""
No. Without overlaps there are no links, so every box is dropped. A low limit suits whole objects, and a higher one suits parts that must be joined.

Your functions now form a complete text detector.
"""


# %%
def find_words(picture):
    levels = my.image_pyramid(picture, 1.25, 4)
    boxes, scores = my.scan_picture(is_it_text, levels, 1.25, (16, 20), 2)
    boxes, scores = boxes[scores >= 0.95], scores[scores >= 0.95]
    kept = my.non_maximum_suppression(boxes, scores, 0.6)
    return my.merge_hits(boxes[kept], scores[kept], 4)


word_boxes = [find_words(each.picture) for each in validation[:3]]
pictures.gallery(validation[:3], boxes=word_boxes, alt="Three scenes, with a box around each word.")

# %% [markdown]
r"""
---

**End of sitting 4.** Your code finds words, in fonts that the detector has never seen. But what do they say?
"""

# %% [markdown]
r"""
## 8. Cut and read

We cut out each word's box, and resize it to a strip 16 pixels high. A second window slides along the strip, and its classifier, the segmenter, asks: is there a gap in the *middle* of this window? One gap gives several hits, so non-maximum suppression picks the best place to cut.

The recognizer then names each piece between two cuts. It has 27 classes: A to Z, and "no letter" for bare wall.
"""

# %%
slices, is_gap = examples.for_segmenter(training[:20], np.random.default_rng(0), raw=True)
pieces, symbol = examples.for_recognizer(training[:40], np.random.default_rng(0), raw=True)
pictures.window_rows(
    {
        "segmenter, y = 1: a gap in the middle": slices[is_gap == 1],
        "segmenter, y = 0": slices[is_gap == 0],
        "recognizer, the class R": pieces[symbol == fonts.ALPHABET.index("R")],
    },
    alt="Windows centered on a gap, windows that are not, and sixteen versions of the letter R.",
)

# %% [markdown]
r"""
Train both networks, and the pipeline is complete.
"""

# %% tags=["varies"]
X_gap, y_gap = examples.for_segmenter(training, np.random.default_rng(0))
segmenter = fit_network(X_gap, y_gap, hidden=[40], epochs=5, alpha=1)
X_letter, y_letter = examples.for_recognizer(training, np.random.default_rng(0))
recognizer = fit_network(X_letter, y_letter, hidden=[60], epochs=7, alpha=1)


def read(picture):
    words = []
    for box in find_words(picture):
        strip = pipeline.Strip(picture, box)
        cuts, _ = pipeline.segment(segmenter, strip)
        words.append("".join(pipeline.recognize(recognizer, strip, cuts)))
    return " ".join(words)


for each in validation[:3]:
    print(f"{each.text:22} is read as  {read(each.picture)}")

# %% [markdown]
r"""
A picture goes in, and text comes out, with most letters right.

### Lab: type a word

Your word is painted on a wall, and the pipeline gets only the pixels. The blue curve is the segmenter's score. To cause mistakes, try HUMMING and SWIM in the thin font STIX, on grass, at a height of 12. Which stage goes wrong first?

**Predict first:** our pyramid covers letters from 12 to 22 pixels tall. What will happen at 6?
"""

# %% notches={"word": ["HUMMING", "SWIM"], "font": ["STIX", "STIX Bold", "DejaVu Sans"]}
reader = pipeline.Reader(detector, segmenter, recognizer)
labs.type_a_word(
    reader, sliding_windows, image_pyramid, scan_picture, non_maximum_suppression, merge_hits
).show()

# %% [markdown]
r"""
At 6 the word is not found, because a pyramid only makes letters smaller. Notice also that a wrong letter often begins with a bad cut. The two halves of an H are usually read as II, and that is not the recognizer's fault.

### One number for the whole pipeline

If HAT is read as IIAT, every position is wrong, although A and T were read correctly. It is fairer to count corrections. The **edit distance** is the smallest number of letters that you must insert, delete or replace. Here it is 2: replace one I, and delete the other.

$$\text{character accuracy} = 1 - \frac{\text{total edit distance}}{\text{number of true letters}}$$

So IIAT scores $1 - 2/3$, or 33%.
"""

# %%
problem("edits_and_accuracy")

# %% [markdown]
r"""
## 9. Ceiling analysis

You have one week to improve the pipeline. Which stage should you work on? The stages' own error rates cannot tell you, because a false hit may disappear in the merging, while one bad cut can ruin two letters.

So pretend that a stage is perfect. Replace the detector's output by the correct boxes, its **ground truth**, and score the whole system again. The rise estimates the most that a better detector could gain: its *ceiling*. Keep those boxes, supply the correct cuts too, and so on. This is **ceiling analysis**. Here is the classic example, from Andrew Ng's course:

| Ground truth given for | Accuracy of the whole system | Gain |
|---|--:|--:|
| nothing | 72% | |
| detection | 89% | 17 |
| detection and segmentation | 90% | 1 |
| all three | 100% | 10 |

If $a_k$ is the accuracy when the first $k$ stages are perfect, the gain of stage $k$ is $a_k - a_{k-1}$. That team should work on detection. Even a year of work on segmentation could gain only one point.
"""

# %%
problem("ceiling_of_the_middle_stage")

# %% [markdown]
r"""
### Exercise: the gains
"""


# %%
def ceiling_gains(accuracies):
    """What each stage adds when it, like the stages before it, is given the truth.

    accuracies: (stages + 1,) an array that starts with the real system's accuracy
    returns:    (stages,)
    """
    raise NotImplementedError


check(ceiling_gains)

# %% [markdown]
r"""
### Lab: make a stage perfect

An `Exam` scores our pipeline on the validation scenes. Each switch gives one stage the ground truth, and its bar shows the gain. Turn all three off, and then on again in order.

**Predict first**, before you run the cell: which stage has the least to gain?
"""

# %%
exam = scoring.Exam(reader, validation)
labs.ceiling(exam, ceiling_gains).show()

# %% [markdown]
r"""
Without help, the pipeline reads about 88% of the letters. Detection and segmentation could each gain several points, and 20 scenes are too few to rank those two. Recognition could gain only about two. That is unlike the classic table, so measure your own system.

Now turn on "true letters" alone. It gains much more than before, because a perfect recognizer also repairs bad cuts. That is why we go in the pipeline's order: each mistake is then counted at the stage where it began.

## 10. Would more data help?

Synthetic examples are cheap, so why not make ten times as many? More data reduces variance, but not bias. So **check for low bias first**, with learning curves. Here they are for the segmenter's job.

**Predict first:** will more data help logistic regression, a network, or both?
"""

# %%
X_gap_val, y_gap_val = examples.for_segmenter(validation, np.random.default_rng(0))
sizes, errors = [150, 500, 1500, 4000], {"Logistic regression": [], "Network": []}

for m in sizes:
    sets = [(X_gap[:m], y_gap[:m]), (X_gap_val, y_gap_val)]  # training, validation
    theta = logistic.fit(features.add_ones(X_gap[:m]), y_gap[:m], lam=10)
    net = fit_network(X_gap[:m], y_gap[:m], hidden=[40], epochs=9, alpha=1)
    wrong = [(features.add_ones(X) @ theta >= 0) != y for X, y in sets]
    errors["Logistic regression"].append([100 * np.mean(w) for w in wrong])
    wrong = [(network.forward(net, X)[-1][:, 0] >= 0.5) != y for X, y in sets]
    errors["Network"].append([100 * np.mean(w) for w in wrong])

pictures.learning_curves(sizes, errors)

# %% [markdown]
r"""
Logistic regression's curves have met near 6%. It cannot fit even its training set, so its bias is high, and more data will hardly help. The network fits its training set almost perfectly. More data can narrow its gap.

Once the bias is low, ask **what ten times as much data would cost**. Our recognizer has about 3,500 examples. For 35,000:

| Method | Rate | Cost |
|---|---|---|
| Synthesize them | 1,000 scenes in a few seconds | under a minute |
| Label real photos yourself | 10 seconds each | 97 hours |
| **Crowd labeling**: pay people online | 1 cent a label, three people voting on each | 1,050 dollars |

Synthetic data is cheapest, but it contains only the variation that you thought of. So label some real pictures too, for validation and testing.

---

**End of sitting 5.** The pipeline can read, and you know where to improve it. How well will it read the test fonts?
"""

# %% [markdown]
r"""
## 11. Two questions to settle

### Does pixel noise help as much as a warp?

Take each capital of each training font once: 156 clean pictures. We make six copies of each, train a recognizer on them, and score it on letters from the validation scenes.

**Predict first:** those letters are on rough, grainy walls. Is noise the best preparation?
"""

# %% tags=["varies"]
X_cut, y_cut = examples.for_recognizer(validation, np.random.default_rng(0), blanks=False)
copies, copy_rng = np.repeat(clean, 6, axis=0), np.random.default_rng(0)
offsets = [distortion.random_warp((16, 20), 0.8, copy_rng) for _ in copies]
versions = {
    "exact copies": copies,
    "weak noise": copies + copy_rng.normal(0, 0.1, copies.shape),
    "strong noise": copies + copy_rng.normal(0, 0.3, copies.shape),
    "warped": [my.distort_image(c, *offset) for c, offset in zip(copies, offsets, strict=True)],
}
letters_right = {}
for name, images in versions.items():
    X_copies = pipeline.quick_edges(np.reshape(images, (-1, 320)))
    net = fit_network(X_copies, np.repeat(y_clean, 6), hidden=[50], epochs=7, alpha=1)
    letters_right[name] = np.mean(network.predict(net, X_cut) == y_cut)
    print(f"{name:>12}: {letters_right[name]:.0%}")

# %% [markdown]
r"""
No. Noise does about as well as exact copies, while the warp removes about half of the mistakes. A new font puts its strokes in different places, and only the warp imitates that. Noise would suit a problem where noise causes the mistakes, such as photos taken at night.

### Are the window and the filter the same thing?

Both are said to "slide" over a picture.

**Predict first:** which of them holds different numbers after each step?

<details><summary><b>The answer</b></summary>

The window. The filter stays $(-1, 0, 1)$ everywhere.

</details>

A window is *data*: the pixels at one place. A filter, like a classifier, is *weights* that are applied to each window. That is why the detector and the segmenter can give the same window different scores.

## 12. The test, and the same in libraries

We chose the thresholds and limits on the validation scenes, so 88% is optimistic. The test scenes have another font family, and another background.
"""

# %% tags=["varies"]
test_scenes = scenes.make("test", 20)
test_accuracy = scoring.Exam(reader, test_scenes).accuracy()
print(f"character accuracy on the test scenes: {test_accuracy:.0%}")

readings = [f"read as {read(each.picture)}" for each in test_scenes[:3]]
pictures.gallery(test_scenes[:3], titles=readings, alt="Three test scenes, and what was read.")

# %% [markdown]
r"""
So three small networks read about three letters in four. Even that is optimistic, because an earlier design was changed after a poor score on these fonts. And all our scenes hold dark, horizontal capitals. We have not measured the pipeline on a real street.

scikit-learn can cut windows and train the networks. We ask it for **early stopping**: it holds out a tenth of the examples, and stops training when its score on them stops improving.
"""

# %% tags=["varies"]
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.neural_network import MLPClassifier

print("windows at a stride of 1:", extract_patches_2d(scene.picture, (16, 20)).shape)

stopping = {"early_stopping": True, "n_iter_no_change": 1, "tol": 0.01}
library = MLPClassifier([60], learning_rate_init=0.01, random_state=0, **stopping)
library.fit(X_letter, y_letter)
ours = np.mean(network.predict(recognizer, X_cut) == y_cut)
print(f"validation letters right: scikit-learn {library.score(X_cut, y_cut):.0%}, ours {ours:.0%}")

# %% [markdown]
r"""
These pieces are cut a little wrongly on purpose, so they are harder than the true cuts of section 9. For real photos, use a trained system such as Tesseract or EasyOCR. These also find the text first, but then read a whole line at once, without cutting it into letters.

## Quiz
"""

# %%
quiz("week11")

# %% [markdown]
r"""
## Summary

- A **pipeline** splits a hard problem into ordinary classification problems. Judge it by one number for the whole system.
- A **sliding window** searches many positions, and an **image pyramid** many sizes.
- One object gives many hits. **IoU** measures their overlap, and **non-maximum suppression** removes the duplicates.
- **Synthetic data** and **data augmentation** make examples cheaply. Imitate real variation, and check for low bias first.
- **Ceiling analysis** estimates the most that each stage could gain. Do it before you choose what to improve.

## On your own

Week 4's digits came one at a time. Here they are joined into long lines, and sometimes touch. You have a line of 1,500 digits to practice on, with the place of every 7, and a line of 500 others to search. Each digit is a square of 28 × 28, and its place is the column of that square's left edge. (The digits are from MNIST, by Yann LeCun and Corinna Cortes.)
"""

# %%
from coursekit.exercises.tasks import week11 as task

practice_line, practice_sevens, long_line = task.load()

print(f"to practice on: {practice_line.shape}; to search: {long_line.shape}")
alt = "The start of a line of handwritten digits, with a square around each 7."
pictures.handwriting(practice_line, practice_sevens, alt)

# %% [markdown]
r"""
Find the 7s in `long_line`, and hand in **one column number for each**. A column is right if it is within 6 of the truth. A second column for the same 7 is a false positive. You need an $F_1$ of 0.8.

Make training windows, train, scan, and remove the duplicates. The digits have one size, and the raw pixels will serve as features. `fit_network` can train your classifier, `network.forward(net, X)[-1][:, 0]` gives its scores, and `pictures.handwriting(long_line, seven_columns)` draws your result. Allow 40 minutes.
"""

# %%
seven_columns = None  # where each 7 of long_line begins

check("find_the_sevens", seven_columns)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Read a sign of your own

The pipeline expects capitals from A to Z that are darker than the wall, on a horizontal line, with a little space between them. Find out which of those assumptions matter most. <in-jupyterlab>Crop and shrink a photo of a sign until its capitals are about 18 pixels tall, and try:

```python
from PIL import Image

reader.read(np.array(Image.open("sign.jpg").convert("L")) / 255)
```

### Why three people for each label?

Suppose that each person is right 90% of the time, independently of the others. All three are right with probability $0.9^3 = 0.729$. There are three ways for exactly one to be wrong, which add $3 \times 0.9^2 \times 0.1 = 0.243$. So the majority is right 97% of the time. In practice the gain is smaller, because people tend to fail on the same hard examples.

### The edge features in code

Slicing does the subtraction for every pixel of every window at once: `gray[:, 1:-1, 2:]` holds all the right neighbors, and `gray[:, 1:-1, :-2]` all the left ones. The `reshape` splits the 14 inner rows into 7 pairs and the 18 columns into 9, and the `sum` adds within the pairs. That gives 4 × 7 × 9 = 252 sums. They are scaled by their own [mean and standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian), so that pale and dark paint look alike. `pipeline.quick_edges` computes the same numbers faster, with fewer digits.
"""

# %%
show_source(pipeline.edges)

# %% [markdown] next="week12_modern_networks"
r"""
The brick and gravel photographs are from CC0Textures, and the grass is by linolafett. The fonts come with Matplotlib: DejaVu, which builds on Bitstream Vera; STIX, from the STI Pub companies; and Donald Knuth's Computer Modern, in the BaKoMa version.

**Previous:** [Week 10: Learning at scale](week10_learning_at_scale.ipynb) · **Next:** [Week 12: Modern networks](week12_modern_networks.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
