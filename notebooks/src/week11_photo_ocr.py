# %% [markdown]
r"""
# Week 11: Photo OCR

Point a phone at a street sign, and it can tell you what the sign says. That is **photo OCR**, for *optical character recognition*. In week 4, somebody had already found each digit and cut it out for you. This week nobody has. We get a wall with words
somewhere on it, and we owe a string. How far can we get with only the models that you have already built?

By the end you will be able to:

- split a hard problem into a **pipeline** of easier ones;
- turn a classifier into a search, with **sliding windows** and an **image pyramid**;
- **synthesize** training data, and tell beforehand whether more of it will help;
- use **ceiling analysis** to decide which part of a system deserves your next week of work.

Three networks are trained from scratch along the way, so a few cells take several seconds.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: searching a picture, and making data | `sliding_windows`, `image_pyramid`, `distort_image` | 60 minutes |
| 2 | 4–6: the pipeline | | 45 minutes |
| 3 | 7–9: its weakest stage, and the test; on your own | `ceiling_gains` | 55 minutes |
"""

# %%
import numpy as np
from scipy.ndimage import map_coordinates

from coursekit import check, hint, quiz, show_source, solution
from coursekit.labs import week11 as labs
from coursekit.live import progress_bar
from coursekit.models import ceiling, distortion, features, logistic, network, windows
from coursekit.models.windows import resize
from coursekit.ocr import examples, fonts, pipeline, scenes, scoring
from coursekit.plots import charts
from coursekit.plots import week11 as pictures

# %% [markdown]
r"""
## 1. One hard question, three easy ones

Here is the kind of picture that we will read. Each is an array of 108 rows and 200 columns, with grays from 0 for black to 1 for white. **The scenes are synthetic**: a program painted the letters onto photographs of brick and grass, and then added a little blur and grain. The words are
random letters, so that nothing can be guessed from spelling.
"""

# %%
validation = scenes.make("validation", 60)
pictures.gallery(validation[:3], alt="Three synthetic scenes, each under the text that it holds.")

# %% [markdown]
r"""
Could one classifier take the picture and name the word? Words of eight letters alone would need $26^8$ classes, about 200 billion. So we break the job into stages, each of which feeds the next. Such a chain is a **pipeline**:

| Stage | Gets | Asks about a small patch | Gives |
|---|---|---|---|
| 1. **Detection** | the picture | Is this text? | a box around each word |
| 2. **Segmentation** | one box | Is this the gap between two letters? | the places to cut |
| 3. **Recognition** | one piece | Which letter is this? | a letter |

Each question in the third column is plain classification. And each stage can be built and tested by itself. The price is that mistakes flow downstream: no recognizer can read a word that the detector never found.

## 2. Sliding windows

A classifier tells you *what*, and we need to know *where*. The trick is to ask it everywhere.

Take pedestrians, who all have about the same proportions. Train a classifier on patches 82 pixels high and 36 wide, with $y = 1$ if the patch frames a person. Lay a frame of that size, the **window**, on the top left corner of a picture, and classify
what is inside. Move it a few pixels to the right and ask again. At the end of the row, go back and move down. The length of the step is the **stride**.

Here is a 2 × 3 window in a picture of 5 × 7, at a stride of 2.
"""

# %%
pictures.window_steps((5, 7), (2, 3), stride=2)

# %% [markdown]
r"""
Going down, the window has $5 - 2 = 3$ pixels of room, which is enough for one step. Counting the place where it starts, that makes 2 rows of windows. Going across, it has $7 - 3 = 4$ pixels of room, so two steps and 3 columns. For any picture of $H \times W$, window of $h \times w$ and stride $s$, with $\lfloor\ \rfloor$ for rounding down:

$$\text{number of windows} = \left( \left\lfloor \frac{H - h}{s} \right\rfloor + 1 \right) \left( \left\lfloor \frac{W - w}{s} \right\rfloor + 1 \right)$$

(This week $h$ is a height, and not a hypothesis.) For the pedestrian window in a picture of 240 × 320, a stride of 4 gives $(39 + 1)(71 + 1) = 2{,}880$ windows.
"""

# %%
for step in [1, 4, 8]:
    print(f"stride {step}: {windows.count_windows((240, 320), (82, 36), step):6,} windows")

# %% [markdown]
r"""
Doubling the stride leaves a quarter of the work, at the risk of stepping over the one position where the window would have fitted.

### Exercise: sliding windows

The window whose corner is at row `top` and column `left` is `image[top:top + height, left:left + width]`, and `.ravel()` unrolls it into a vector. Stack those vectors as rows, and you have an ordinary [matrix](math_primer.ipynb#5.-Matrices) $X$ that a model can classify in one go. Two loops will do.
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

Someone close to the camera is too tall for the window. We cannot enlarge the window, since the classifier has one weight for each of its pixels. So we **shrink the picture** and search again.
"""

# %%
pictures.pedestrians()

# %% [markdown]
r"""
The stack of ever smaller copies is an **image pyramid**. Each level is smaller than the last by a fixed factor $f$, so level $k = 0, 1, 2, \dots$ measures

$$\frac{H}{f^k} \times \frac{W}{f^k}$$

In the drawing $f = 1.5$, so level 2 is $240 / 2.25 \approx 107$ pixels high. We call $f^k$ the **scale**. To put a find back on the original picture, multiply by the scale: a window of 82 pixels on level 2 has found someone $82 \times 2.25 \approx 184$ pixels tall.

### Exercise: the pyramid

`resize(image, (height, width))`, imported at the top, does the shrinking. It needs whole numbers, so `round` them.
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
## 3. Data out of thin air

Our three classifiers will want tens of thousands of labeled patches, and we have none. But every computer holds perfectly labeled pictures of letters: its fonts. Making examples by program is **artificial data synthesis**. You can **create** examples
from nothing, by painting a random letter in a random font on a random background. Or you can **distort** examples that you already have. We will do both.

To distort a picture, let each pixel fetch its gray from a nearby place in the old one. Two arrays of offsets, each the size of the picture, say how far down and how far to the right to reach:

$$\text{new}[r, c] = \text{old}\big[\, r + \text{down}[r, c],\; c + \text{right}[r, c] \,\big]$$

If `right` is 1 everywhere, every pixel copies its right-hand neighbor. The row 0, 0, 1, 0 becomes 0, 1, 0, 0, so the letter moves *left*. If `right` grows from the top row to the bottom, the letter leans. If the offsets wander slowly, it bends. `distortion.random_warp` makes up offsets that lean, stretch and bend all at once.

### Exercise: distort a picture

`rows, columns = np.indices(image.shape)` gives two arrays, which hold each pixel's own row and column. SciPy's `map_coordinates(image, [r, c], order=1, mode="nearest")` reads a picture at the places given by the arrays `r` and `c`. A place such as row 2.3 falls between pixels, and `order=1` blends the ones around it.
`mode="nearest"` uses the nearest edge pixel for a place outside the picture.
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
### Lab: a factory for letters

There are two ways to make the copies differ: a warp, and **pixel noise**, which adds an independent random number to every pixel. Try each with the other at zero.

**Predict first:** which of the two can make a letter look as if it came from another font? Can you have too much of it?
"""

# %% notches={"warp": [2]}
labs.synthesis(distort_image).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

A gentle warp gives a wide A, a narrow A, a leaning A: the sort of differences that there are between fonts. Noise gives the very same A behind different static.

Toward a warp of 2 the letters melt, and some could no longer be called by their labels.

</details>

A **distortion** (not week 8's cost of that name) is useful when it resembles the variation in the data that you will be tested on, and leaves the label true. For speech, that might be traffic in the background. For letters, a mirror image would be a poor choice.

### What to hold out

Synthesis sets a trap. Shuffle a million synthetic letters and hold some out, and every test letter has near twins in the training set. The score would say nothing about the next font. So we split the *ingredients*: the walls, and whole families of fonts.
"""

# %%
pictures.typefaces("GJMQRWAK")

# %% [markdown]
r"""
| | Fonts | Walls |
|---|---|---|
| Training | six from the DejaVu family | the upper parts of the brick and grass photographs |
| Validation | two from STIX | their lower parts |
| Test | four from Computer Modern | gravel |

The three families have different designers, as you can see in the J and the Q. Still, all are tidy printing types, and nothing here is like handwriting.

To make six fonts stand in for many, the training scenes also vary each letter's width and thickness, and bend it more. The program did the painting, so it knows where every word and gap is, and the labels are free.
"""

# %%
training = scenes.make("train", 1000)
pictures.gallery(training[:6], alt="Six training scenes, with letters of many widths and weights.")

# %% [markdown]
r"""
---

**End of sitting 1.** You can cut a picture into windows at every place and size, and you have a thousand labeled scenes that nobody had to label. Next we train the three classifiers, and see whether together they can read. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. Stage 1: find the text

Words, unlike pedestrians, come in all lengths. So the detector looks for a *bit* of text, in a window 16 pixels high and 20 wide, and we join the bits afterward.
"""

# %%
cut_out, is_text = examples.for_detector(training[:40], np.random.default_rng(0), raw=True)
pictures.window_rows(
    {"y = 1: text, well framed": cut_out[is_text == 1], "y = 0": cut_out[is_text == 0]},
    alt="Positive windows frame a line of text. Negative ones show wall, or badly framed text.",
)

# %% [markdown]
r"""
Many of the negatives do contain text, but too high, too low or at the wrong size. These near misses teach the detector to say yes only when the window *fits*, so that its answers also tell us where the line lies and how tall it is.

### Edges

We could use the 320 grays as features, but they say as much about the wall and the light as about the letter. A letter is better described by its **edges**, the places where the shade changes. Here is an R, and four **edge maps** of it. Each is bright along one side of the strokes.
"""

# %%
clean, y_clean = examples.clean_letters(fonts.DEJAVU)
pictures.edge_features(clean[fonts.ALPHABET.index("R")])

# %% [markdown]
r"""
An edge map is made by subtraction. At each pixel, take its right-hand neighbor minus its left-hand one:

$$\text{change}[r, c] = \text{gray}[r, c + 1] - \text{gray}[r, c - 1]$$

Follow one row of pixels across a dark stroke. The two end pixels lack a neighbor, so they get no answer.

| gray | 0.8 | 0.8 | 0.8 | 0.2 | 0.2 | 0.8 | 0.8 | 0.8 |
|---|---|---|---|---|---|---|---|---|
| change | | 0 | −0.6 | −0.6 | 0.6 | 0.6 | 0 | |
| lighter to the right | | 0 | 0 | 0 | 0.6 | 0.6 | 0 | |
| lighter to the left | | 0 | 0.6 | 0.6 | 0 | 0 | 0 | |

The positive changes make the first map, and the negative ones, without their sign, make the second. The neighbors below and above give the other two. Add 0.1 to every gray, as brighter light might, and no map changes at all.

Two more steps turn the maps into features. We add up each map in blocks of 2 × 2, as in the picture's lower row, so that a stroke can shift a little without changing much. Without its border pixels a map is 14 × 18, so that leaves 4 × 7 × 9 = 252 totals. Then we scale them by their own [mean and standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian), so that faint and dark paint look alike. All three stages see their windows this way.

### Train, scan and merge

The model is week 5's network, trained by week 10's mini-batch descent. Two extra epochs at the end use a smaller $\alpha$, to calm the wandering. One function serves all three stages. (`network.train` yields the weights after each epoch, and `next` fetches them.)
"""


# %%
def fit_network(X, y, hidden, epochs, alpha):
    rng = np.random.default_rng(0)
    Y = y[:, None] if y.max() == 1 else network.one_hot(y, y.max() + 1)
    weights = network.initialize([X.shape[1], *hidden, Y.shape[1]], 0.1, rng)
    for rate in progress_bar([alpha] * epochs + [alpha / 5] * 2, "training"):
        passes = network.train(weights, X, Y, lam=1, alpha=rate, epochs=1, batch_size=32, rng=rng)
        weights = next(passes)
    return weights


X_text, y_text = examples.for_detector(training[:500], np.random.default_rng(0))
detector = fit_network(X_text, y_text, hidden=[40], epochs=5, alpha=1)

# %% [markdown]
r"""
We scan a pyramid of four levels with $f = 1.25$. A window whose probability reaches a threshold is a **hit**, and a single word collects dozens of them. So we **merge** them:

1. Start from the most confident hit, and keep taking in the hits that overlap it on the same line.
2. Draw one box around that run: from end to end, and with its average top and bottom.
3. Remove those hits, and repeat.

A run of fewer than 12 hits is probably an accident of the wall, and is thrown away.

### Lab: be the window

This is a validation scene, so the detector has seen neither the font nor this piece of wall. The two position sliders move a cross, and the window jumps to the nearest place that the scan visits. Move it 6 pixels along a word, and then 6 pixels up. Try the other scales, and then the stride and the threshold.

**Predict first:** a stride of 12 is still shorter than the window, so the scan skips no part of any word. Will it find all three?
"""

# %% notches={"position across": [40, 84, 90, 96], "position down": [24, 84, 90], "stride": [4, 12], "scale": [1.25]}
labs.window(detector, validation[0].picture, sliding_windows, image_pyramid).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. Along the word, one stretch of text is as good as another, but a few pixels up is just the kind of near miss that we labeled 0. That is why the hits lie in thin lines.

With a long stride, whether a row of windows lines up with a word is a matter of luck, and soon no word can collect its 12 hits.

A low threshold invents boxes, and a very high one leaves few hits.

</details>

We use a stride of 2 and a threshold of 0.95, which may seem strict. But a scan asks over 9,000 questions, so even a false alarm rate of 1% would mean 90 false hits in every picture.

## 5. Stages 2 and 3: cut and read

Each box is cut out and resized to a **strip** 16 pixels high, so from here on all text is the same size. The **segmenter** is a sliding window again, but along one line, and with a new question: is there a gap in the *middle* of this window? We cut wherever its probability has a peak above 0.75.

The **recognizer** gets each piece between two cuts, centered in a window with its neighbors painted out. It has 27 classes: A to Z, and "no letter", for the bits of bare wall at the ends of a strip. Both learn from boxes that we have knocked slightly out of place, because that is what the detector will hand them.
"""

# %%
slices, is_gap = examples.for_segmenter(training[:40], np.random.default_rng(0), raw=True)
pieces, symbol = examples.for_recognizer(training[:60], np.random.default_rng(0), raw=True)
pictures.window_rows(
    {
        "segmenter, y = 1: a gap in the middle": slices[is_gap == 1],
        "segmenter, y = 0": slices[is_gap == 0],
        "recognizer, the class R": pieces[symbol == fonts.ALPHABET.index("R")],
    },
    alt="Windows centered on a gap, windows that are not, and sixteen versions of the letter R.",
)

# %%
X_gap, y_gap = examples.for_segmenter(training, np.random.default_rng(0))
segmenter = fit_network(X_gap, y_gap, hidden=[64, 24], epochs=6, alpha=1)

X_letter, y_letter = examples.for_recognizer(training, np.random.default_rng(0))
recognizer = fit_network(X_letter, y_letter, hidden=[100], epochs=10, alpha=0.5)

reader = pipeline.Reader(detector, segmenter, recognizer)

show_source(pipeline.Reader.read)

# %% [markdown]
r"""
That short loop is the whole system.

### Lab: type a word

Your word is painted on a wall, and the pipeline is given only the pixels. It knows only the capitals A to Z. The blue curve is the segmenter's probability, and it cuts at each peak above the dashed line. When it misreads, work out which stage is to blame.

**Predict first:** suppose that the segmenter cuts an H down the middle. What will the recognizer make of the halves? To provoke mistakes, try HUMMING and SWIM in the thin font STIX, on grass, at a height of 12.
"""

# %% notches={"word": ["HUMMING", "SWIM"], "font": ["STIX", "STIX Bold", "DejaVu Sans"]}
labs.type_a_word(reader, sliding_windows, image_pyramid).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It reads two letters, such as I and I. The recognizer has no way to say "this is half of something", so it gives its best answer to a bad question. The opposite happens too: miss one gap, and two letters become one, such as WI read as M.

Now try the heights 6 and 32. Our pyramid covers capitals from about 12 to 22 pixels tall. Far outside that range no level makes the text fit the window, and the detector usually finds nothing. When it does find something, the box is wrong. With SWIM in STIX on grass, at 32, it cuts off the letters' feet, and the later stages read nonsense.

</details>

The stage where a mistake shows is often not the stage that made it. A wrong letter always comes out of stage 3, but the fault may be a bad cut or a bad box.

### One number for the whole pipeline

If HAT is read as IIAT, comparing position by position would call every letter wrong. It is fairer to count the corrections that a proofreader would make. The **edit distance** is the smallest number of letters to insert, delete or replace. Here it is 2: replace one I, and delete the other. Over a set of scenes,

$$\text{accuracy} = 1 - \frac{\text{total edit distance}}{\text{number of true letters}}$$

So HAT read as IIAT scores $1 - 2/3$, or 33%. A missed or imagined word costs all its letters. Spaces do not count. An `Exam` runs the reader on some scenes and keeps score.
"""

# %% tags=["varies"]
exam = scoring.Exam(reader, validation)
for scene, reading in zip(validation[:5], exam.readings(), strict=False):
    print(f"{scene.text:26} read as  {reading}")
print(f"accuracy on {len(validation)} validation scenes: {exam.accuracy():.1%}")

# %% [markdown]
r"""
About 93 letters in 100, in a typeface that it never trained on. (Your figure may differ by a point, because libraries draw fonts slightly differently.) Every setting was chosen by watching this number, so it flatters us.

## 6. Would more data help?

When examples are free, it is tempting to make more. But remember week 6: for a fixed model, more data mainly cures high variance, and not high bias. So **check for low bias first**. Here are learning curves for the segmenter's job, for logistic regression and for the network.

**Predict first:** which of the two would you make ten times as much data for?
"""

# %%
X_gap_val, y_gap_val = examples.for_segmenter(validation, np.random.default_rng(0))
sizes, errors = [1000, 2000, 4000, 8000], {}

for m in sizes:
    theta = logistic.fit(features.add_ones(X_gap[:m]), y_gap[:m], lam=10)
    net = fit_network(X_gap[:m], y_gap[:m], hidden=[64, 24], epochs=12, alpha=1)
    for part, X, y in [("training", X_gap[:m], y_gap[:m]), ("validation", X_gap_val, y_gap_val)]:
        says = {
            "logistic": features.add_ones(X) @ theta >= 0,
            "network": network.forward(net, X)[-1][:, 0] >= 0.5,
        }
        for model, gap in says.items():
            errors.setdefault(f"{model}, {part}", []).append(100 * np.mean(gap != y))

# %% tags=["varies"]
charts.curves(
    sizes,
    dict(sorted(errors.items())),
    labels=("training windows m", "windows misjudged (%)"),
    alt="Logistic regression's two errors meet at a high level. "
    "The network's training error stays low, and its validation error falls.",
)
full_error = 100 * np.mean((network.forward(segmenter, X_gap_val)[-1][:, 0] >= 0.5) != y_gap_val)
print(f"our segmenter, with m = {len(y_gap):,}: {full_error:.1f}% on validation")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The network. Logistic regression gets about 6% of its *own training windows* wrong, and its two curves have met. (They even cross, since we distort the training scenes more.) That is high bias, and more windows would hardly move it. The network fits its training set almost perfectly, and has a gap that data can close. With seven times the data,
our real segmenter is down to about 2%.

</details>

More data pays mainly when the model already fits its training set well. Once yours does, ask: **how much work would it be to get ten times as much data?** Our recognizer has about 18,000 examples, so we would want 180,000.

| Way | Reckoning | Cost |
|---|---|---|
| Synthesize them | ten times a few seconds | a minute, once the generator is written |
| Label real photos yourself | at 10 seconds each | 500 hours, or three months of working days |
| Pay a crowd | at, say, 1 cent a label, three people each | 5,400 dollars |

The last is **crowd labeling**: many people, hired online, each label a few examples. Why three people each? Some will be hurried or mistaken. If each is right 90% of the time, independently, then all three are right with probability $0.9^3 = 0.729$. There are three ways for just one to be wrong, which add $3 \times 0.9^2 \times 0.1 = 0.243$. So the majority is right 97% of the time.

Synthesis is cheapest, but gives you only what you thought to put in. So spend some of those hours on real pictures, and keep them for validation and test.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** Three small networks find the text, cut it up and name the pieces, and together they can read. They also make mistakes. Next we find out which of the three is most to blame.
"""

# %% [markdown]
r"""
## 7. Ceiling analysis

The pipeline gets seven letters in a hundred wrong, and you have a week to spend on it. On which stage? Their separate error rates cannot tell you, since a false hit may vanish in the merging, while one bad cut ruins two letters.

So cheat. Take the detector out, hand the *true* boxes to the next stage, and score the whole system again. No detector, however clever, could be more right than the truth, so the rise in the score is the **ceiling** on what work on detection can gain. Leave those boxes in, supply the true cuts as well, and score again. Carry on to the end. Here is the
classic illustration, from Andrew Ng's course:

| Given the truth | Accuracy of the whole system | Gain |
|---|---|---|
| nothing | 72% | |
| detection | 89% | 17 |
| detection and segmentation | 90% | 1 |
| all three | 100% | 10 |

If $a_k$ is the accuracy when the first $k$ stages are perfect, the gain for stage $k$ is $a_k - a_{k-1}$: for segmentation, $90 - 89 = 1$. That team should work on detection. Above all, it should not spend a year on segmentation, where complete success would be worth one point.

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
### Lab: hand out the truth

Now for our own pipeline, on the validation scenes, since we are making a decision. The first stage already has the truth. Tick the other two in turn.

**Predict first:** think back to the mistakes that you saw when typing words. Is segmentation worth only a point for us too?
"""

# %%
labs.ceiling(exam, ceiling_gains).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

For us segmentation is worth about half of all that there is to win, with detection next. Given clean pieces, the recognizer loses only one or two letters in a hundred.

Now tick "true letters" alone. This perfect recognizer names a letter whenever a piece holds more than half of it, so it also repairs many bad cuts, and it gains far more than it did in last place. True boxes can even make a scene worse, by tipping a doubtful letter the other way.

</details>

A stage's gain depends on what was fixed before it, so go in pipeline order, which charges each mistake to the stage where it began.
"""

# %% tags=["varies"]
ladder = 100 * np.array([exam.accuracy(perfect=scoring.STAGES[:k]) for k in range(4)])
gains = ceiling.ceiling_gains(ladder)

print(" → ".join(f"{accuracy:.1f}" for accuracy in ladder))
for stage, gain in zip(scoring.STAGES, gains, strict=True):
    print(f"{stage:>12}: {gain:+.1f} points")

# %% [markdown]
r"""
The classic table said to leave segmentation alone, and ours does not, so measure your own system. A ceiling says how much there is to win, and not how hard it will be. And with about 770 letters in these scenes, one point is eight letters, so a lead of a point could be luck.

## 8. Two questions to settle

### Does pixel noise help as much as distortion?

We start from a tiny training set: each capital of each training font once, black on white, 156 pictures in all. We make 15 copies of each, in several ways, and train the same small network on each set. Then we score it on letters cut from the validation scenes. We try three strengths of each method.

**Predict first:** the validation letters sit on grainy, speckled walls. Surely noise is just the right preparation?
"""

# %%
X_cut, y_cut = examples.for_recognizer(validation, np.random.default_rng(0), blanks=False)
copies, warp_rng = np.repeat(clean, 15, axis=0), np.random.default_rng(0)
offsets = np.array([distortion.random_warp((16, 20), 1, warp_rng) for _ in copies])


def accuracy_after(warp=0, noise=0):
    bent = copies
    if warp:
        bent = [distortion.distort(c, *own) for c, own in zip(copies, warp * offsets, strict=True)]
    X = np.reshape(bent, (-1, 320)) + np.random.default_rng(0).normal(0, noise, (len(bent), 320))
    net = fit_network(pipeline.quick_edges(X), np.repeat(y_clean, 15), [50], epochs=8, alpha=0.5)
    return np.mean(network.predict(net, X_cut) == y_cut)


# %% tags=["varies"]
plain = accuracy_after()
noisy = {noise: accuracy_after(noise=noise) for noise in [0.1, 0.2, 0.4]}
warped = {warp: accuracy_after(warp=warp) for warp in [0.4, 0.8, 1.2]}

print(f"exact copies: {plain:.0%}")
for name, results in [("noise", noisy), ("warp", warped)]:
    print(f"{name:>12}:", ",  ".join(f"{score:.0%} at {size}" for size, score in results.items()))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. Noise does about as well as exact copies, while the best warp removes about half of the mistakes. A hidden unit adds up hundreds of features, so independent specks mostly cancel, and the network was coping with those already. What it had never seen was a stroke *in a different place*, and that is what a new font is made of.

</details>

Look at the examples that your model fails on, and imitate those. Ours fails on new shapes, so warps help. Noise is the right distortion when noise is what goes wrong, as with a camera in the dark.

### Are the window and the filter the same thing?

People speak of sliding a *window* over a picture, and also of sliding a *filter* over it. We show two classifiers one window on a gap, and one on a letter.

**Predict first:** does each window get one probability, whoever is asked?
"""

# %% tags=["varies"]
word = validation[0].words[0]
strip = pipeline.Strip(validation[0].picture, word.box)
start, end = strip.columns(word.cuts[4:6])
two_windows = strip.windows[np.round([start, (start + end) / 2]).astype(int)]

answers = {}
for question, weights in [("text?", detector), ("gap?", segmenter)]:
    answers[question] = on_gap, on_letter = pipeline.probability(weights, two_windows)
    print(f"{question:>5}  window on a gap: {on_gap:.2f}   window on a letter: {on_letter:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. The window on the letter gets a yes from one classifier and a no from the other.

</details>

The **window** is the patch: it is data, the $x$, and it changes at every step. The **classifier** is what is applied to it: the weights, which stay the same everywhere.

**Filter** is the usual name for a small set of weights that is applied like this. Our "right-hand neighbor minus left-hand neighbor" is one, with the weights $(-1, 0, 1)$ and a window three pixels wide. Taking a filter's weighted sum at every position is known in machine learning as *convolution*, and networks that learn their own filters are called convolutional. They are part of next week.

## 9. The test, and the same in libraries

Every choice is made, so we can unlock the test scenes: a family of fonts and a wall that appear in no training or validation scene.

**Predict first:** look back at the four Computer Modern fonts. Which will be the hardest?
"""

# %% tags=["varies"]
test_scenes = {font: scenes.make("test", 25, font, seed=1) for font in fonts.COMPUTER_MODERN}
readings = {
    font: [reader.read(scene.picture) for scene in test_scenes[font]] for font in test_scenes
}


def score(names):
    read = [text.replace(" ", "") for font in names for text in readings[font]]
    true = [scene.text.replace(" ", "") for font in names for scene in test_scenes[font]]
    return ceiling.character_accuracy(read, true)


for font in test_scenes:
    print(f"{font:>14}: {score([font]):.0%}")
print(f"all 100 scenes: {score(test_scenes):.1%}")

# %%
samples = [(font, n) for n in range(2) for font in test_scenes][:6]
pictures.gallery(
    [test_scenes[font][n] for font, n in samples],
    titles=[f"{font}\n{readings[font][n]}" for font, n in samples],
    alt="Six test scenes on gravel, each under the name of its font and what the pipeline read.",
)

# %% [markdown]
r"""
Above each scene is what the pipeline read. It gets about 85% of the letters. The plain CM Sans, which is most like a training font, is the easiest. CM Roman and CM Typewriter are harder, though 25 scenes each are too few to rank them.

The drop from 93% is the price of new fonts, a new wall and a validation score that we had tuned. Even 85% may be a little kind: we redesigned the pipeline after it scored 76% on these fonts, so they are no longer perfectly unseen.

The test scenes come from the same program as the training scenes, and they share its assumptions: only the capitals A to Z, from 12 to 22 pixels tall, darker than the wall, on a horizontal line, one word of at least three letters to a line, with a little space between the letters. A real street obeys none of these rules, and we have
not measured the pipeline on one.

scikit-learn can cut the windows (at a stride of 1) and train the networks. We also ask it for **early stopping**: it sets a tenth of the training rows aside, scores them after every epoch, stops once that score no longer improves, and keeps the best weights. That saves time, and ends training before it can overfit much.
"""

# %% tags=["varies"]
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.neural_network import MLPClassifier

patches = extract_patches_2d(strip.pixels, (16, 20)).reshape(-1, 320)
print("same windows:", np.array_equal(patches, windows.sliding_windows(strip.pixels, (16, 20), 1)))

library = MLPClassifier([100], early_stopping=True, n_iter_no_change=2, tol=0.01, random_state=0)
library.fit(X_letter, y_letter)
ours = np.mean(network.predict(recognizer, X_cut) == y_cut)
print(f"validation letters right: scikit-learn {library.score(X_cut, y_cut):.0%}, ours {ours:.0%}")

# %% [markdown]
r"""
Trained systems such as Tesseract and EasyOCR also find the text first, but they read a whole line at once, with no cutting into letters. Our ceiling analysis suggests why.

## Quiz
"""

# %%
quiz("week11")

# %% [markdown]
r"""
## Summary

A **pipeline** turns a hard problem into a chain of ordinary classifiers. Judge it by one number, measured from end to end.

A **sliding window** turns a classifier into a search over positions, and a **pyramid** extends the search to sizes. One object gives many hits, so merge them.

**Synthesis** makes labeled data cheap. Check for low bias before you make more, choose distortions that resemble the real variation, and hold out whole ingredients.

**Ceiling analysis** replaces the stages with the truth, one after another, and shows the most that each could gain. Do it before you decide what to work on.

| Symbol | Meaning |
|---|---|
| $H \times W$, $h \times w$ | the height and width of the picture, and of the window |
| $s$ | the stride, in pixels |
| $f$, $f^k$ | the pyramid's factor, and the scale of level $k$ |
| $a_k$ | the accuracy of the whole system when its first $k$ stages are given the truth |

## On your own

Week 4's digits came one to a box. Here we have run them together into long lines, at uneven distances and sometimes touching, the way that people write. You have a line of 1,500 digits to practice on, with the place of every 7 in it, and a line of 500 others to search. Each digit was a square of 28 × 28, and its place is the column of that square's left edge. (The digits are from MNIST, by Yann LeCun and Corinna Cortes.)
"""

# %%
from coursekit.exercises.tasks import week11 as task

practice_line, practice_sevens, long_line = task.load()

print(f"to practice on: {practice_line.shape}; to search: {long_line.shape}")
alt = "The start of a line of handwritten digits, with a square around each 7."
pictures.handwriting(practice_line, practice_sevens, alt)

# %% [markdown]
r"""
Find the 7s in `long_line`, and hand in **one column number for each**. A find counts if it is within 6 columns of the truth, and a second find of the same 7 counts against you, like any other false alarm. You need an $F_1$ of 0.8.

This is a small pipeline: make training windows, train, scan, merge. All the digits are one size, so you can do without a pyramid, and the raw pixels will serve as features. `pictures.handwriting(long_line, seven_columns)` will draw your finds. Allow 25 minutes.
"""

# %%
seven_columns = None  # where each 7 of long_line begins

check("find_the_sevens", seven_columns)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Read a sign of your own

Find out which of section 9's assumptions matter most. <in-jupyterlab>Crop and shrink a photo of a sign until its capitals are about 18 pixels tall, and try:

```python
from PIL import Image

reader.read(np.array(Image.open("sign.jpg").convert("L")) / 255)
```

### The edge features in code

Slicing does the subtraction for every pixel of every window at once: `gray[:, 1:-1, 2:]` holds all the right-hand neighbors, and `gray[:, 1:-1, :-2]` all the left-hand ones. The `reshape` splits the 14 inner rows into 7 pairs and the 18 columns into 9, and the `sum` adds up within the pairs. What the pipeline really runs is `pipeline.quick_edges`, which gets the same numbers sooner by keeping fewer digits.
"""

# %%
show_source(pipeline.edges)

# %% [markdown]
r"""
### Merging in code

Each row of `boxes` is one hit's top, left, bottom and right, and `scores` holds their probabilities. `run` marks the hits taken in so far. Detectors of whole objects use a simpler rule, called *non-maximum suppression*: keep the most confident hit, drop those that overlap it, and repeat. That would not do for us, since each hit covers only a bit of a word.
"""

# %%
show_source(windows.merge_hits)

# %% [markdown] next="week12_modern_networks"
r"""
The brick and gravel photographs are from CC0Textures, and the grass is by linolafett. The fonts come with Matplotlib: DejaVu, which builds on Bitstream Vera; STIX, from the STI Pub companies; and Donald Knuth's Computer Modern, in the BaKoMa version.

**Previous:** [Week 10: Learning at scale](week10_learning_at_scale.ipynb) · **Next:** [Week 12: Modern networks](week12_modern_networks.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
