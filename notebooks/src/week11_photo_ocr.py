# %% [markdown]
r"""
# Week 11: Photo OCR

Point a phone at a street sign, and it can tell you what the sign says. That is **photo OCR**, for *optical character recognition*. In week 4 you classified digits, but somebody had already found each digit, cut it out and centered it for you. This week nobody has. We get a wall with words
somewhere on it, and we owe a string. How far can we get with only the models that you have already built?

By the end you will be able to:

- split a hard problem into a **pipeline** of easier ones;
- turn a classifier into a search, with **sliding windows** and an **image pyramid**;
- **synthesize** training data, and tell beforehand whether more of it will help;
- use **ceiling analysis** to decide which part of a system deserves your next week of work.

Allow about three hours. There are four exercises. Three networks are trained from scratch along the way, so a few cells take several seconds.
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
Could one classifier take the picture and name the word? Words of eight letters alone would need $26^8$ classes, about 200 billion. So we break the job into stages, each of which feeds the next. Such a chain is a **pipeline**, like scikit-learn's, except that here every stage is a model of its own:

| Stage | Gets | Asks about a small patch | Gives |
|---|---|---|---|
| 1. **Detection** | the picture | Is this text? | a box around each word |
| 2. **Segmentation** | one box | Is this the gap between two letters? | the places to cut |
| 3. **Recognition** | one piece | Which letter is this? | a letter |

Each question in the third column is plain classification. And each stage can be built, tested and replaced by itself, even by a different person. The price is that mistakes flow downstream: no recognizer can read a word that the detector never found.

## 2. Sliding windows

A classifier tells you *what*, and we need to know *where*. The trick is to ask it everywhere.

It is easiest to see with pedestrians, because standing people all have about the same proportions. Train a classifier on patches 82 pixels high and 36 wide, with $y = 1$ if the patch frames a person. Lay a frame of that size, the **window**, on the top left corner of a picture, and classify
what is inside. Move it a few pixels to the right and ask again. At the end of the row, go back and move down. The length of the step is the **stride**.

A window of height $h$ (a length this week, and not a hypothesis) has $H - h$ pixels of room in a picture of height $H$. With a stride of $s$, it can take $\lfloor (H - h)/s \rfloor$ steps, where $\lfloor\ \rfloor$ means rounding down. Add 1 for the place where it starts, and do the same for the widths:

$$\text{number of windows} = \left( \left\lfloor \frac{H - h}{s} \right\rfloor + 1 \right) \left( \left\lfloor \frac{W - w}{s} \right\rfloor + 1 \right)$$

In a picture of 240 × 320, a stride of 4 gives $(39 + 1)(71 + 1) = 2{,}880$ windows.
"""

# %%
for step in [1, 4, 8]:
    print(f"stride {step}: {windows.count_windows((240, 320), (82, 36), step):6,} windows")

# %% [markdown]
r"""
Doubling the stride leaves a quarter of the work, at the risk of stepping over the one position where the window would have fitted.

### Exercise: sliding windows

The window whose corner is at row `top` and column `left` is `image[top:top + height, left:left + width]`, and `.ravel()` unrolls it into a vector. Stack those vectors as rows, and you have an ordinary matrix $X$ that a model can classify in one go. Two loops will do.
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

We call $f^k$ the **scale**. To put a find back on the original picture, multiply its coordinates by the scale. The extra searching is cheap, because the levels lose area so quickly: in the drawing $f = 1.5$, and the two small levels together have less area than the first.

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

Our three classifiers will want tens of thousands of labeled patches, and we have none. But every computer holds perfectly labeled pictures of letters: its fonts. Making examples by program is called **artificial data synthesis**, and there are two ways to go about it. You can **create** examples
from nothing, by painting a random letter in a random font on a random background. Or you can **distort** examples that you already have. We will do both.

To distort a picture, let each pixel fetch its gray from a nearby place in the old one. Two arrays of offsets, each the size of the picture, say how far down and how far to the right to reach:

$$\text{new}[r, c] = \text{old}\big[\, r + \text{down}[r, c],\; c + \text{right}[r, c] \,\big]$$

If `right` is 1 everywhere, every pixel copies its right-hand neighbor, and the letter moves left. If `right` grows from the top row to the bottom, the letter leans. If the offsets wander slowly, it bends like paint on a rough wall. `distortion.random_warp` makes up offsets that lean, stretch and bend all at once.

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

# %%
labs.synthesis(distort_image).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

A gentle warp gives a wide A, a narrow A, a leaning A: the sort of differences that there are between fonts. Noise gives the very same A behind different static.

Toward a warp of 2 the letters melt, and some could no longer be called by their labels. A distortion (no relation to week 8's cost) is useful when it **resembles the variation in the data that you will be tested on**, and leaves the label true. For speech, that might be traffic in the background, or a bad phone line. For letters, a mirror image would be a poor choice.
Section 8 measures what each slider is worth.

</details>

### What to hold out

Synthesis sets a trap. Shuffle a million synthetic letters and hold some out, and every test letter has near twins in the training set. The score would be excellent, and would say nothing about the next font. So we split the *ingredients*, and we split the fonts by whole families, since the bold version of a training font is hardly a stranger.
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

The three families have different designers, and you can see it in the J, the Q and the thin strokes. Still, all are tidy, upright printing types, and some of the test fonts are close in style to STIX. Nothing here is like handwriting or a shop's logo.

To make six fonts stand in for many, the training scenes also vary each letter's width and the thickness of its strokes, bend it more, and often stand DejaVu's hanging J on the line. Their walls are blends of two patches. Since the program did the painting, it knows where every word and every gap is. The labels are free.
"""

# %%
training = scenes.make("train", 1000)
pictures.gallery(training[:6], alt="Six training scenes, with letters of many widths and weights.")

# %% [markdown]
r"""
## 4. Stage 1: find the text

Words, unlike pedestrians, come in all lengths. So the detector looks for a *bit* of text, in a window 16 pixels high and 20 wide, and we join the bits afterward.

Here is some of what it will learn from.
"""

# %%
cut_out, is_text = examples.for_detector(training[:40], np.random.default_rng(0), raw=True)
pictures.window_rows(
    {"y = 1: text, well framed": cut_out[is_text == 1], "y = 0": cut_out[is_text == 0]},
    alt="Positive windows frame a line of text. Negative ones show wall, or badly framed text.",
)

# %% [markdown]
r"""
Look at the negatives. Many of them do contain text, but too high, too low or at the wrong size. These near misses teach the detector to say yes only when the window *fits*, so that its answers also tell us where the line lies and how tall it is.

We could use the 320 grays as features, but they say as much about the wall and the light as about the letter. A letter is better described by its **edges**. Subtract each pixel's left-hand neighbor from its right-hand one: the result is large where dark turns to light, very negative where light turns to dark,
and near zero wherever the shade is even. Do the same from top to bottom, and you have four kinds of edge at each of the 14 × 18 inner pixels. We add up each kind in blocks of 2 × 2, so that a stroke can shift a little without changing much. That leaves 4 × 7 × 9 = 252 totals, which we scale by their own mean and spread within
the window, so that faint and dark paint look alike. All three stages see their windows this way. What really runs is `pipeline.quick_edges`, which gets the numbers of the plain function below several times sooner, by keeping fewer digits and laying out its arrays differently.
"""

# %%
show_source(pipeline.edges)

# %% [markdown]
r"""
The model is week 5's network, trained by week 10's mini-batch descent. Two extra epochs at the end use a smaller $\alpha$, to calm the wandering. One function will serve for all three stages: it makes one output for a yes-or-no question, and otherwise one for each class. (`network.train` yields the weights after each epoch, and `next` asks it for the first of them.)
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
We scan a pyramid of four levels with $f = 1.25$. A window whose probability reaches a threshold is a **hit**, and a single word collects dozens of them. To **merge** them, start from the most confident hit, and keep taking in the hits that overlap it on the same line. The run's two ends give the width of the box, and its average top
and bottom give the height. Then remove those hits and repeat. A run of fewer than 12 hits is probably an accident of the wall, and is thrown away. In the code, each row of `boxes` is one hit's top, left, bottom and right, and `scores` holds their probabilities.
"""

# %%
show_source(windows.merge_hits)

# %% [markdown]
r"""
### Lab: be the window

This is a validation scene, so the detector has seen neither the font nor this piece of wall. The two position sliders move a cross, and the window jumps to the nearest place that the scan visits. Move it along a word, then off it. Try the other scales, and then the stride and the threshold.

**Predict first:** which will lose the word sooner, moving the window 6 pixels along it, or 6 pixels up?
"""

# %%
labs.window(detector, validation[0].picture, sliding_windows, image_pyramid).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Up. Along the word, one stretch of text is as good as another, but a few pixels up is just the kind of near miss that we labeled 0. That is why the hits lie in thin lines. Each word also has its favorite scales.

The same fussiness makes a long stride dangerous. The work falls quickly, but fewer windows land on each word, and whether a row of them lines up with it becomes a matter of luck. Soon no word can collect its 12 hits.

A low threshold invents boxes, and a very high one loses words. We use 0.95, which may seem strict. But a scan asks over 9,000 questions, so even a false alarm rate of 1% would mean 90 false hits in every picture.

</details>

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
That short loop is the whole system: picture in, text out.

### Lab: type a word

Your word is painted on a wall, and the pipeline is given only the pixels. It knows the capitals A to Z and nothing else, so the caption tells you if anything had to be changed or left out. The blue curve is the segmenter's probability, and it cuts at each peak above the dashed line. When it misreads, work out which stage is to blame.

**Predict first:** suppose that the segmenter cuts an H down the middle. What will the recognizer make of the halves? To provoke mistakes, try HUMMING and SWIM in the thin font STIX, on grass, at a height of 12.
"""

# %%
labs.type_a_word(reader, sliding_windows, image_pyramid).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It reads two letters, such as I and I. The recognizer has no way to say "this is half of something", so it gives its best answer to a bad question. The opposite happens too: miss one gap, and two letters become one, such as WI read as M. The wrong letter comes out of stage 3, but the fault was in stage 2.

Now try the heights 6 and 32. Our pyramid covers capitals from about 12 to 22 pixels tall. Far outside that range no level makes the text fit the window, and the other two stages never get to see the word.

</details>

### One number for the whole pipeline

If HAT is read as IIAT, comparing position by position would call every letter wrong. It is fairer to count the corrections that a proofreader would make. The **edit distance** is the smallest number of letters to insert, delete or replace. Here it is 2: replace one I, and delete the other. Over a set of scenes,

$$\text{accuracy} = 1 - \frac{\text{total edit distance}}{\text{number of true letters}}$$

A missed word costs all its letters, and so does a word that was imagined in the wall. Spaces do not count. An `Exam` runs the reader on some scenes and keeps score.
"""

# %% tags=["varies"]
exam = scoring.Exam(reader, validation)
for scene, reading in zip(validation[:5], exam.readings(), strict=False):
    print(f"{scene.text:26} read as  {reading}")
print(f"accuracy on {len(validation)} validation scenes: {exam.accuracy():.1%}")

# %% [markdown]
r"""
About 93 letters in 100, in a typeface that it never trained on. (Your figures may differ by a point or so, because libraries draw fonts and round numbers slightly differently.) The features, the stride, the thresholds, the sizes of the networks and the recipe for the training scenes were all chosen by watching this number, so it flatters us.
The test set is still locked away.

## 6. Would more data help?

When examples are free, it is tempting to answer every problem with more of them. Remember week 6: more data cures high variance, and does nothing for high bias. So **check for low bias first**. Here are learning curves for the segmenter's job, for logistic regression and for the network.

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

The network. Logistic regression gets about 6% of its *own training windows* wrong, and its two curves have met. (They even cross, since we distort the training scenes more.) That is high bias, and a million more windows would leave it where it is. The network fits its training set almost perfectly, and has a gap that data can close. With seven times the data,
our real segmenter is down to about 2%.

</details>

Once the bias is low, ask a question that people often forget to ask: **how much work would it be to get ten times as much data?** Do the arithmetic before you guess. Our recognizer has about 18,000 examples, so we would want 180,000.

| Way | Reckoning | Cost |
|---|---|---|
| Synthesize them | ten times a few seconds | a minute, once the generator is written |
| Label real photos yourself | at 10 seconds each | 500 hours, or three months of working days |
| Pay a crowd | at, say, 1 cent a label, three people each | 5,400 dollars |

The last is **crowd labeling**: many people, hired online, each label a few examples. Why three people each? Some will be hurried or mistaken. If each is right 90% of the time, independently, then at least two of three are right with probability $0.9^3 + 3 \times 0.9^2 \times 0.1 = 0.972$. It helps less on a smudge that fools everybody.

Synthesis wins on price, but it can only give you more of what you thought to put in. Even with a good generator, spend some of those hours on real pictures, and keep them for validation and test.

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

If $a_k$ is the accuracy when the first $k$ stages are perfect, the gain for stage $k$ is $a_k - a_{k-1}$. That team should work on detection. Above all, it should not spend a year on segmentation, where complete success would be worth one point.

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

Those figures belong to some other pipeline. These are measured on ours, on the validation scenes, since we are making a decision. The first stage already has the truth. Tick the other two in turn.

**Predict first:** think back to the mistakes that you saw when typing words. Is segmentation worth only a point for us too?
"""

# %%
labs.ceiling(exam, ceiling_gains).show()

# %% tags=["varies"]
ladder = 100 * np.array([exam.accuracy(perfect=scoring.STAGES[:k]) for k in range(4)])
gains = ceiling.ceiling_gains(ladder)

print(" → ".join(f"{accuracy:.1f}" for accuracy in ladder))
for stage, gain in zip(scoring.STAGES, gains, strict=True):
    print(f"{stage:>12}: {gain:+.1f} points")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

For us segmentation is worth about half of all that there is to win, with detection next. The recognizer, which looks like the heart of the matter, loses only one or two letters in a hundred when it is given clean pieces. The method carries over from one system to the next, and the conclusion does not.

Now tick "true letters" alone. This perfect recognizer names a letter whenever a piece holds more than half of it, so it also repairs many bad cuts, and it gains far more than it did in last place. The stages share the blame for some mistakes, and a gain depends on what was fixed before it. Going in pipeline order charges each mistake to the
stage where it began.

A ceiling says how much there is to win, and not how hard it will be. And with about 770 letters in these scenes, one point is eight letters, so segmentation's lead over detection could be luck. Go through the scenes with only "true boxes" ticked, and you may even find one that
gets worse, because a slightly different box tips a doubtful letter the other way.

</details>

## 8. Two questions to settle

### Does pixel noise help as much as distortion?

We start from a tiny training set: each capital of each training font once, black on white, 156 pictures in all. We make 15 copies of each, in several ways, and train the same small network on each set. Then we score it on letters cut from the validation scenes, with the boxes and cuts knocked slightly out of place. To be fair to both methods, each gets three strengths.

**Predict first:** the validation letters sit on grainy, speckled walls. Surely noise is just the right preparation?
"""

# %%
clean, y_clean = examples.clean_letters(fonts.DEJAVU)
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

Noise is the right distortion when noise is what goes wrong, as with a camera in the dark. Look at the examples that your model fails on, and imitate those.

</details>

### Are the window and the filter the same thing?

People speak of sliding a *window* over a picture, and also of sliding a *filter* over it. Below, we take two windows from one strip, one centered on a gap and one on a letter, and show both to two classifiers.

**Predict first:** does a window have a probability?
"""

# %% tags=["varies"]
word = validation[0].words[0]
strip = pipeline.Strip(validation[0].picture, word.box)
start, end = strip.columns(word.cuts[4:6])
two_windows = strip.windows[[round(start), round((start + end) / 2)]]

answers = {}
for question, weights in [("text?", detector), ("gap?", segmenter)]:
    answers[question] = on_gap, on_letter = pipeline.probability(weights, two_windows)
    print(f"{question:>5}  window on a gap: {on_gap:.2f}   window on a letter: {on_letter:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Not by itself. The window on the letter gets a yes from one classifier and a no from the other. The **window** is the patch: it is data, the $x$, and it changes at every step. The **classifier** is what is applied to it: the weights, which stay the same everywhere.

**Filter** is the usual name for a small set of weights that is applied like this. Our "right-hand neighbor minus left-hand neighbor" is one, with the weights $(-1, 0, 1)$ and a window three pixels wide. Taking a filter's weighted sum at every position is known in machine learning as *convolution*, and networks that learn their own filters are called convolutional.

</details>

## 9. The test, and the same in libraries

Every choice is made, so we can unlock the test scenes: a family of fonts and a wall that appear in no training or validation scene.

**Predict first:** look back at the four Computer Modern fonts. Which will be the hardest?
"""

# %% tags=["varies"]
test = {font: scenes.make("test", 25, font, seed=1) for font in fonts.COMPUTER_MODERN}
readings = {font: [reader.read(scene.picture) for scene in test[font]] for font in test}


def score(names):
    read = [text.replace(" ", "") for font in names for text in readings[font]]
    true = [scene.text.replace(" ", "") for font in names for scene in test[font]]
    return ceiling.character_accuracy(read, true)


for font in test:
    print(f"{font:>14}: {score([font]):.0%}")
print(f"all 100 scenes: {score(test):.1%}")

# %%
samples = [(font, n) for n in range(2) for font in test][:6]
pictures.gallery(
    [test[font][n] for font, n in samples],
    titles=[f"{font}\n{readings[font][n]}" for font, n in samples],
    alt="Six test scenes on gravel, each under the name of its font and what the pipeline read.",
)

# %% [markdown]
r"""
Above each scene is what the pipeline read, mistakes included. In all it gets about 85% of the letters, from picture to text, with three small networks. The plain CM Sans is the easiest, and it is also the most like a training font. The hairlines of CM Roman and the unusual shapes of CM Typewriter are harder, though 25 scenes each are too few to rank those two.

The drop from 93% is the price of new fonts, a new wall and a validation score that we had tuned. Even 85% may be a little kind, because this is the second design to meet these fonts. The first, with grays for features and less varied training scenes, scored 76%. It was improved on the validation scenes and then tested on fresh ones, but a test that
can send you back to work is no longer perfectly unseen.

Be clear about what that figure covers. The test scenes come from the same program as the training scenes, and they share its assumptions: only the capitals A to Z, from 12 to 22 pixels tall, darker than the wall, on a horizontal line, one word of at least three letters to a line, with a little space between the letters. A real street obeys none of these rules, and we have
not measured the pipeline on one. To see for yourself, crop and shrink a photo of a sign until its capitals are about 18 pixels tall, and try:

```python
from PIL import Image

reader.read(np.array(Image.open("sign.jpg").convert("L")) / 255)
```

scikit-learn can cut the windows (at a stride of 1) and train the networks:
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
For real work you would reach for a trained system such as Tesseract or EasyOCR. Those still find the text first and read it second, but they read a whole line at once, with no cutting into letters. Our ceiling analysis suggests why.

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

The brick and gravel photographs are from CC0Textures, and the grass is by linolafett. The fonts come with Matplotlib: DejaVu, which builds on Bitstream Vera; STIX, from the STI Pub companies; and Donald Knuth's Computer Modern, in the BaKoMa version.

**Previous:** [Week 10: Learning at scale](week10_learning_at_scale.ipynb) · **Next:** [Week 12: Modern networks](week12_modern_networks.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
