# %% [markdown]
r"""
# Week 15: Reinforcement learning

Stand a broom on your palm, and keep it there. Nobody gave you a table of angles with the right hand movement beside each, and you could not write one now. You tried, the broom fell, and you tried something else.

Can a program learn like that? It has no $y$ to copy. It is told only how well things went, often long after the move that mattered, and it sees only the data that its own moves bring about. This is **reinforcement learning**. We work it out on a mouse in a kitchen, where every number fits in one picture, and then we balance the broom. By the end you will be able to:

- describe a task by its **states**, **actions** and **rewards**, and score a plan by its **return**;
- find the best plan with the **Bellman equation**, even when moves go astray;
- learn it from experience by **Q-learning**, and weigh **exploring** against **exploiting**;
- train a **Q-network**, test it fairly, and name three ways in which it can let you down.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: what a move is worth | `discounted_return`, `greedy_policy`, `bellman_update` | 70 minutes |
| 2 | 5–6: planning, then learning | `q_learning_step`, `epsilon_greedy` | 60 minutes |
| 3 | 7–8: a network balances a pole | `q_targets`, `soft_update` | 60 minutes |
| 4 | 9–11: what goes wrong; on your own | | 70 minutes |

There is no data set this week. Both worlds are simulated.
"""

# %%
from dataclasses import replace

import numpy as np

from coursekit import check, hint, quiz, show_source, solution
from coursekit.labs import week15 as labs
from coursekit.live import progress_bar
from coursekit.models import planning, q_learning, q_network
from coursekit.models.kitchen import Kitchen
from coursekit.plots import week15 as pictures

# %% [markdown]
r"""
## 1. A mouse in a kitchen

It is night, and a mouse has come up through the floor. There is a crumb close by. Farther off there is cheese, and beside the way to it, a row of traps.
"""

# %%
kitchen = Kitchen("""
    ......
    ...#..
    c.M..C
    ...TTT
""")

alt = "The mouse starts on square 14. The crumb is two moves to its left, the cheese three to its right."
pictures.floor_plan(kitchen, alt)

# %% [markdown]
r"""
The mouse is the **agent**, the one who decides. Everything else is its **environment**. The two take turns:

1. The agent sees its **state** $s$, which here is the number of its square.
2. It picks an **action** $a$: 0 for up, 1 for right, 2 for down or 3 for left.
3. The environment answers with a **reward** $r$, and the next state $s'$, read "s prime".

Arriving at the cheese pays 10, the crumb pays 1, and a trap pays −10. Every other move pays 0, and a move into a wall, or into the gray table leg, leaves the mouse where it was. Food and traps are **terminal states**: the night's outing is over. One outing, from the start to its end, is an **episode**.

A reward is not a label. When the mouse steps right from square 14 it is told "0", exactly as if it had stepped left. Nothing says which was the better move. What we want it to find is a **policy** $\pi$, a rule that gives an action $\pi(s)$ for every state. (The letter is only a name here, and has nothing to do with circles.)

A policy looks at the present state and nothing else. That is enough if what happens next depends only on the state and the action, and not on how the agent got there. This is the **Markov property**, and a task that has it is a **Markov decision process**. It is really a demand on *you*, to put into the state all that matters. If the traps were armed only after the mouse had crossed square 8, a square's number would no longer do. The state would have to say "square 15, traps armed".

## 2. The return

Which is better, a crumb soon or cheese later? And is cheese in seven moves as good as cheese in three? To make sooner better, we shrink a reward by a **discount factor** $\gamma$ (gamma), between 0 and 1, for each move that it has to be waited for.
"""

# %%
alt = "At γ = 0.5 a reward five moves away hardly counts. At 0.99, one twenty moves away keeps most of its worth."
pictures.discounts([0.5, 0.9, 0.99], alt)

# %% [markdown]
r"""
The **return** $G$ of an episode is the sum of its rewards, each shrunk in this way:

$$G = r_0 + \gamma\, r_1 + \gamma^2 r_2 + \dots = \sum_t \gamma^t\, r_t$$

Take $\gamma = 0.9$. The walk to the cheese pays 0, 0, 10, so its return is $0 + 0.9 \times 0 + 0.81 \times 10 = 8.1$. The walk to the crumb pays 0, 1, which makes 0.9. So the cheese wins easily.

Think of $\gamma$ as patience: the agent looks roughly $1 / (1 - \gamma)$ moves ahead, which is 2 moves at 0.5, 10 at 0.9 and 100 at 0.99.

### Exercise: the return

The first reward is not discounted, since $\gamma^0 = 1$.
"""


# %%
def discounted_return(rewards, gamma):
    """r₀ + γ·r₁ + γ²·r₂ + …

    rewards: (T,) in the order in which they came
    returns: one number
    """
    raise NotImplementedError


check(discounted_return)

# %%
walks = {"crumb": [0, 1], "cheese": [0, 0, 10], "cheese, the long way": [0, 0, 0, 0, 0, 0, 10]}
for name, rewards in walks.items():
    patient, hasty = (planning.discounted_return(np.array(rewards), g) for g in [0.9, 0.05])
    print(f"{name:>20}: {patient:.3f} at γ = 0.9, and {hasty:.3f} at γ = 0.05")

# %% [markdown]
r"""
A hasty enough mouse prefers the crumb, and it is not making a mistake. $\gamma$ is part of the question. The goal of reinforcement learning is the policy with the highest return, for the rewards and the $\gamma$ that *we* chose.

## 3. What is a move worth?

Suppose that somebody had chalked four numbers on every square, one for each way out, like this. (They use $\gamma = 0.9$, and so will we unless we say otherwise.)
"""

# %%
Q_best = planning.value_iteration(kitchen.R, kitchen.P, gamma=0.9)[-1]  # section 4 explains

alt = "On the mouse's square, outlined, right is worth 8.1 and the other moves 6.6. Each square's best is blue."
pictures.q_table(kitchen, Q_best, alt)

# %% [markdown]
r"""
These are the **action values**, known to everyone by their letter:

> $Q(s, a)$ is the return if you take action $a$ in state $s$, once, and act as well as possible after that.

On the mouse's square, $Q(14, \text{right}) = 8.1$ is the walk that we just scored. But why is left worth 6.6, and not the crumb's 0.9? Because only *one* move is forced. After it, the best thing is to turn around and fetch the cheese after all, five moves in total: $0.9^4 \times 10 = 6.6$.

With the chalk in place, the mouse needs no foresight. It reads the four numbers under its feet, and takes the largest. That is the **greedy policy**, and the largest number is the **value** of the state, $V(s)$:

$$\pi(s) = \arg\max_a Q(s, a) \qquad\qquad V(s) = \max_a Q(s, a)$$

($\max_a$ is the largest number as $a$ varies, and $\arg\max_a$ is the $a$ that gives it.) So the whole problem comes down to finding $Q$. We keep it as a table, with a row for each state and a column for each action.

### Exercise: the greedy policy
"""


# %%
def greedy_policy(Q):
    """The best action in each state. If several tie, the first of them.

    Q:       (states, actions)
    returns: (states,) of action numbers
    """
    raise NotImplementedError


check(greedy_policy)

# %% [markdown]
r"""
## 4. The Bellman equation

Who does the chalking? The definition of $Q$ seems to go in a circle: to find the best policy we need $Q$, and $Q$ assumes that we already act as well as possible.

Look at the picture again, along the way to the cheese: 8.1, 9, 10. Each number is 0.9 times the best one in the square that it points to. That is no accident. Take one $\gamma$ outside the parentheses of a return, and what is left inside is the return from the next state:

$$G = r_0 + \gamma\, (r_1 + \gamma\, r_2 + \dots)$$

So a move is worth what it pays now, plus $\gamma$ times the value of where it lands. This is the **Bellman equation**:

$$Q(s, a) = r + \gamma \max_{a'} Q(s', a')$$

Stepping right from 14 pays 0 and lands on 15, whose best number is 9, and $0 + 0.9 \times 9 = 8.1$. Nothing follows a terminal state, so its row of $Q$ is all zeros. Stepping right from 16 is worth $10 + 0.9 \times 0$.

### When moves slip

Real actions do not always work. Let us polish the floor, so that one move in five veers off to one side or the other.
"""

# %%
polished = replace(kitchen, slip=0.2)  # a copy, with one setting changed

alt = "Heading right from square 16 reaches the cheese 8 times in 10. Otherwise the mouse slides up, or into a trap."
pictures.one_move(polished, 16, 1, alt)

# %% [markdown]
r"""
The same policy now has good nights and bad ones, so we judge it by its **expected return**, the average over very many episodes. To get an expected value, multiply each outcome by its probability, and add. Write $P(s' \mid s, a)$ for the [probability](math_primer.ipynb#8.-Conditional-probability) of landing on $s'$, and $R(s, a)$ for the move's expected reward. The equation keeps its shape:

$$Q(s, a) = R(s, a) + \gamma \sum_{s'} P(s' \mid s, a)\, \max_{a'} Q(s', a')$$

For the move in the picture, $R = 0.8 \times 10 + 0.1 \times (-10) + 0.1 \times 0 = 7$. Two of its outcomes end the episode. The third is square 10, which on this floor turns out to be worth 8.28. So $Q = 7 + 0.9 \times 0.1 \times 8.28 = 7.75$.

### From an equation to an algorithm

We still have $Q$ on both sides. The way out is surprisingly cheap. Start with a table of zeros, which is wrong. Put it into the right side, and call what comes out the new table. One such **Bellman update** of every entry is a **sweep**, and sweeping until nothing changes is **value iteration**.

### Exercise: one sweep

`P` has three axes, and `P[s, a]` is a vector with a probability for each next state. If `V` is the vector of those states' values, the sum in the formula is the [dot product](math_primer.ipynb#4.-Vectors) `P[s, a] @ V`. Better still, `P @ V` works it out for every `s` and `a` at once. Terminal states need no special care, since their entries in `R` and `P` are zeros.
"""


# %%
def bellman_update(Q, R, P, gamma):
    """The right side of the Bellman equation, for every state and action, from the old Q.

    Q, R:    (states, actions)
    P:       (states, actions, states) the probability of each next state
    returns: (states, actions) a new table
    """
    raise NotImplementedError


check(bellman_update)

# %% [markdown]
r"""
### Lab: sweep by sweep

Each square shows its value $V$, with an arrowhead for its best action, or several if they tie. Step through the sweeps slowly, first on the dry floor and then with slips.

**Predict first:** how many sweeps will pass before the mouse's square is worth anything at all? Which way will its first arrow point?
"""

# %%
labs.sweeps(kitchen, bellman_update).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Two sweeps, and it points *left*. News travels one square per sweep, and the crumb is nearer, so for a moment the square is worth 0.9. At sweep 3 the news of the cheese arrives, the value jumps to 8.1, and the arrow turns around.

On the dry floor, sweep 9 changes nothing, and the table is exact. With slips it never quite stops, since there is always some chance of a longer night. But the bars on the right keep falling, on a scale where each tick is a tenth of the one above. By sweep 20 no entry moves by as much as 0.01.

</details>

After $k$ sweeps, the table holds the best that can be done in $k$ moves. For any $\gamma$ below 1 it closes in on the true $Q$. We have found the best of all policies without trying out a single one.
"""

# %%
show_source(planning.value_iteration)

# %% [markdown]
r"""
---

**End of sitting 1.** The return says what we want, $Q$ says what each move is worth, and the Bellman equation finds $Q$ from the rules of the world. What if nobody tells the mouse the rules? <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. Change the world, and the plan changes

We never told the mouse to seek cheese or to keep away from traps. Its whole character follows from a few numbers, so let us change them.

### Lab: a small world

Every setting is solved afresh by value iteration. The yellow stroke is the route that the mouse intends, and the bars are the four values of $Q$ on its own square.

**Predict first:** make the crumb worth 5. Below which $\gamma$ will the mouse prefer it? You can work that out from the two returns. Then put the crumb back to 1 and $\gamma$ to 0.9. What will the mouse do as the floor gets more slippery?
"""

# %% notches={"γ": [0.45, 0.5], "the crumb's reward": [2, 5, 10], "slip": [0, 0.1, 0.2, 0.25, 0.4, 0.45, 0.5]}
labs.small_world(kitchen, bellman_update, greedy_policy).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The crumb's return is $5\gamma$ and the cheese's is $10\gamma^2$. They are equal at $\gamma = 0.5$, and below that the mouse takes the crumb.

Up to a slip of 0.2 it runs past the traps, and takes its chances. From 0.25 it goes around the table leg, seven moves in place of three. At 0.45 it takes one step to the right, and then runs *into* the table leg! A move never slips backward, so facing away from the trap is perfectly safe, and sooner or later a slip will carry the mouse along. Nobody taught it that trick, and you may not have thought of it.

</details>

Caution, haste and cunning all come out of one equation. Working out a policy from known rules like this is called **planning**.

## 6. Learning from experience

Value iteration read `P` and `R`. A real mouse has neither. It can only make a move and see what happens, which gives it four things: $s$, $a$, $r$ and $s'$.

But that is one sample of the very thing that the Bellman equation averages. So call what this one move suggests the **target**, $y$:

$$y = r + \gamma \max_{a'} Q(s', a')$$

The move may have been a fluke, so we do not overwrite the old estimate. We go a share $\alpha$ of the way toward the target:

$$Q(s, a) := Q(s, a) + \alpha\, \big(y - Q(s, a)\big)$$

This is **Q-learning**, and $\alpha$ is a learning rate once more. It is week 10's stochastic descent, on the cost $\frac{1}{2}(Q - y)^2$, with a label that the agent has made for itself.

Say that the mouse has $Q(14, \text{right}) = 2$ so far. It steps right, gets 0, and finds that the best entry for square 15 is 5. The target is $0 + 0.9 \times 5 = 4.5$. With $\alpha = 0.2$, the estimate becomes $2 + 0.2 \times 2.5 = 2.5$. One guess has been corrected by another! It works because the guesses next to the food are corrected by real rewards, and the truth seeps back from there.

### Exercise: a Q-learning step

One mouse can be lucky, so we will always raise many, side by side, each with a table of its own. Your function gets one move from each of $m$ mice. The entries have been looked up for you: `q` holds each mouse's $Q(s, a)$, and `Q_next` its whole row for $s'$.
"""


# %%
def q_learning_step(q, r, Q_next, alpha, gamma):
    """Each mouse's new estimate for the move that it has just made.

    q, r:    (m,) its old Q(s, a), and the reward that it got
    Q_next:  (m, actions) its Q for the state that it landed in
    alpha:   (m,) its learning rate
    returns: (m,)
    """
    raise NotImplementedError


check(q_learning_step)

# %% [markdown]
r"""
### Exploring and exploiting

Which moves should the mouse make while it learns? It can **exploit** what it knows, and take the action with the highest $Q$. But its table may be wrong, and an entry is corrected only when that action is tried. Or it can **explore**, and try something that looks worse, which usually *is* worse. You face the same choice whenever you order your favorite dish again.

The simplest compromise is **ε-greedy**. With probability $\varepsilon$ (epsilon), pick any action at random. Otherwise be greedy. The random pick may happen to be the best action too, so with $\varepsilon = 0.2$ and four actions, the best is taken with probability $0.8 + 0.2 / 4 = 0.85$, and each of the others with 0.05.

### Exercise: the ε-greedy choice

Again there is a row for each mouse, and each makes its own toss. With `m, k = Q.shape`, `rng.random(m)` gives $m$ numbers between 0 and 1, and `rng.integers(k, size=m)` gives $m$ whole numbers from 0 to $k - 1$. A loop over the mice will pass, but it is too slow for the lab's 720 mice. The lab will run your code if you use `np.where`.
"""


# %%
def epsilon_greedy(Q, epsilon, rng):
    """For each mouse: with probability ε any action, all equally likely, and otherwise its best.

    Q:       (m, actions) each mouse's Q for the state that it is in
    epsilon: (m,) each mouse's ε
    rng:     a NumPy random generator; take all your randomness from it
    returns: (m,) of action numbers
    """
    raise NotImplementedError


check(epsilon_greedy)

# %% [markdown]
r"""
Here is the whole algorithm. The three lines at the top of the inner loop are the ones to read: choose, move, update. The rest keeps track of which mice are still out. An episode is cut short after 30 moves, and the tables start at almost 0, with a trace of noise so that the mice do not all break ties alike.
"""

# %%
show_source(q_learning.learn)

# %% [markdown]
r"""
### Lab: from never exploring to always exploring

For every setting, twenty mice start from nothing on the dry floor, and learn for 300 episodes with your two functions. They differ only in their luck. On the left are the routes that they would take if they stopped exploring now, on a floor that is shaded by the values in their tables. A gray route leads nowhere, and a ring is a bump into a wall.

In the middle are two learning curves. Orange is the return that the mice really *earn*, random moves and all. Blue is what they have *learned*: the return of the routes on the left. Each line is the mean of the twenty, and its band shows their spread: a [standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) to each side, cut off at the best mouse and the worst. The right panel collects the ends of the two curves, for each ε up to the one that you have set.

**Predict first:** drag ε from 0 to 1. Where will the mice earn the most? Where will they learn the most? Can a mouse that moves entirely at random learn anything?
"""

# %% notches={"ε": [0.1, 0.4, 0.5, 1], "α": [1], "episode": [10]}
labs.explore(kitchen, epsilon_greedy, q_learning_step).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At ε = 0 the mice stumble on the crumb, and go back to it every night for the rest of their lives. As ε rises, more and more of them come across the cheese often enough for the news to reach the start. The wide bands are two kinds of mouse: those that have found it, and those that have not.

The right panel has the whole bargain. Earnings peak at a moderate ε, somewhere from 0.1 to 0.4. Beyond that, random steps land in traps, and at ε = 1 the return is below zero. Yet there the blue curve is at its best. Mice that never act on their tables all have the route in them.

Play `episode` at ε = 0.5 to watch them change their minds. A larger α spreads the news faster, so that less exploring is needed. (Twenty mice are a small sample, so trust the shape of the right panel, and not its bumps.)

</details>

Exploring costs reward now, and buys knowledge for later. So the usual practice is to start with $\varepsilon$ near 1, and lower it as the agent learns.

How can random moves teach the best policy? The target uses the *best* next action, whatever the mouse goes on to do. So Q-learning can learn about one policy while it follows another, which is called learning **off-policy**. Here is a stricter test than one route. How many of twenty random mice end up with a best action on *every* square?
"""


# %%
def raise_mice(world, mice, epsilon, alpha, episodes, hope=0.01):
    """The greedy policy that each mouse ends with. Its table starts at about `hope`."""
    rng = np.random.default_rng(0)
    tables = q_learning.blank_tables(world, mice, rng, hope)
    list(q_learning.learn(world, tables, epsilon, alpha, 0.9, episodes, rng))
    return [planning.greedy_policy(table) for table in tables]


policies = raise_mice(kitchen, 20, epsilon=1, alpha=1, episodes=600)
perfect = np.sum([np.allclose(Q_best[range(24), p], Q_best.max(axis=1)) for p in policies])
print(f"{perfect} of 20 mice have learned the optimal policy")

# %% [markdown]
r"""
Do not conclude that $\alpha = 1$ is always best. It means "believe the last thing that happened", which is safe only where a move always does the same thing. On the polished floor, one slip would wipe out all that the mouse knew about that move. (`planning.policy_values` gives a policy's exact expected return.)
"""

# %%
on_polish = {}
for rate in [1, 0.2]:
    policies = raise_mice(polished, 40, epsilon=0.8, alpha=rate, episodes=600)
    values = [planning.policy_values(policy, polished.R, polished.P, 0.9) for policy in policies]
    on_polish[rate] = np.mean(values, axis=0)[polished.start]
    print(f"α = {rate}: the policies learned are worth {on_polish[rate]:.1f} on average")

# %% [markdown]
r"""
The best possible on that floor is 4.3. A smaller $\alpha$ gets closer, because it averages over many tries.

---

**End of sitting 2.** Q-learning is the Bellman equation, one experience at a time, and ε sees to it that there are experiences of every kind. But it needs a row for each state. How many states has a broom?
"""

# %% [markdown]
r"""
## 7. A network in place of the table

The standard version of the broom is called **CartPole**. A pole is hinged to a cart on a track. Fifty times a second, the agent must push the cart either left or right.
"""

# %%
alt = "The state is four numbers: the cart's position and speed, and the pole's angle and speed."
pictures.cart(alt)

# %% [markdown]
r"""
Every move earns 1. The episode ends when the pole leans by more than 12 degrees, or the cart is more than 2.4 meters from the middle, and it is cut short after 500 moves. So an episode's **score**, the plain total of its rewards, is how long it lasted. The two speeds are in the state for the sake of the Markov property: a pole at 5 degrees may be falling, or on its way back up.

The simulation comes from **Gymnasium**, the usual library of environments. They all have the same two methods. `reset` starts an episode, and `step` takes an action and answers with $s'$, $r$, and two flags: `terminated` for a terminal state, and `truncated` for running out of time. Let us just keep pushing right.
"""

# %%
import gymnasium

env = gymnasium.make("CartPole-v1")
state, _ = env.reset(seed=0)
terminated, pushes = False, 0
while not terminated:
    state, r, terminated, truncated, _ = env.step(1)
    pushes += 1
    print(f"move {pushes}: reward {r:.0f}, state", *(f"{x:6.2f}" for x in state))

# %% [markdown]
r"""
The cart shoots off to the right, and the pole, left behind, falls to the left. Its angle is the third number, in radians, where 12 degrees is 0.21.

These are **continuous states**. The agent will never be in exactly the same one twice, so it cannot keep a row for each. We could round each number to one of 20 levels, but that makes $20^4 = 160{,}000$ rows, and what is learned in one says nothing about the row next door.

We want something that takes four numbers, gives two, and gives similar answers for similar inputs. That is a neural network. A **Q-network** has the state as its input, and one output for each action: $Q(s, \text{left})$ and $Q(s, \text{right})$. Ours is week 12's network, with two hidden layers of 32 ReLU units. Its outputs are amounts and not probabilities, so they get no softmax, and the cost is the squared error.

To train it we need labels, and Q-learning has shown us how to make them:

$$y = \begin{cases} r & \text{if the move ended the episode} \\ r + \gamma \max_{a'} Q(s', a') & \text{otherwise} \end{cases}$$

The first line is new. The table had a row of zeros for each terminal state, but a network will cheerfully put a value on a fallen pole, so we have to overrule it. Running out of time does not count as an end here: the pole was still up, and had a future.

### Exercise: a batch of targets

A move tells us about the action that was tried, and nothing about the other. So we make a table `Y` that is a copy of the network's own outputs, and replace just one entry in each row by its $y$. Then `Q - Y` is the $\delta$ that backpropagation starts from, and it is 0 for the action that was not tried. With $\gamma = 0.5$:

| `Q` | `a` | `r` | `Q_next` | `done` | $y$ | `Y` |
|---|---|---|---|---|---|---|
| 4, 6 | 1 | 1 | 5, 9 | False | $1 + 0.5 \times 9$ | 4, **5.5** |
| 3, 2 | 0 | 1 | 7, 1 | True | $1$ | **1**, 2 |

`Q.astype(float)` makes the copy, and `Y[np.arange(len(Q)), a]` is entry `a[i]` of each row `i`.
"""


# %%
def q_targets(Q, a, r, Q_next, done, gamma):
    """A copy of Q in which each row's tried action has its target y.

    Q, Q_next: (m, actions) the values for the states before and after each move
    a, r:      (m,) the actions tried, and their rewards
    done:      (m,) True where the move ended the episode
    returns:   (m, actions)
    """
    raise NotImplementedError


check(q_targets)

# %% [markdown]
r"""
### Replay, and a target network

Changing one entry of a table left all the others alone. Changing a weight changes $Q$ everywhere, and that causes two kinds of trouble. The memory and the target network in this picture are their cures.
"""

# %%
alt = "Moves go into a memory. Batches from it, valued by a slow copy of the network, become the targets."
pictures.learning_loop(alt)

# %% [markdown]
r"""
First, moves in a row are nearly alike. A network that learns only from the last moment gets good at that moment, and forgets the rest. So every move goes into a memory, the **replay buffer**, and each step of learning uses a mini-batch drawn from it at random. This **experience replay** is week 10's shuffling, and it also gets many lessons out of each move. Old moves were made by a worse policy, but learning is off-policy, so they are still good.

Second, the labels come from the network that is being trained. Raising $Q(s, a)$ also raises $Q$ for the very similar $s'$, which raises the target, and the network can end up chasing its own tail. So `Q_next` comes from a second copy, the **target network**, which is never trained. It only drifts after the first, by a **soft update** of each of its matrices:

$$\Theta_\text{target} := (1 - \tau)\, \Theta_\text{target} + \tau\, \Theta$$

With $\tau$ (tau) at 0.1, a target weight of 10 that follows a weight of 20 becomes $0.9 \times 10 + 0.1 \times 20 = 11$. We will use 0.02, so that the target network lags some fifty steps behind.

### Exercise: a soft update
"""


# %%
def soft_update(target, weights, tau):
    """The target network, moved a share τ of the way to the one that is learning.

    target, weights: lists of matrices, in the same shapes
    returns:         a new list of matrices
    """
    raise NotImplementedError


check(soft_update)

# %% [markdown]
r"""
Together these make a **deep Q-network**, or DQN, and you have written or met every line of it. ε falls from 1 to 0.1 as training goes on. After every second move comes one step of week 12's Adam. Now and then we keep a **checkpoint**, a copy of the network as it is at that moment.
"""

# %%
show_source(q_network.train)

# %% [markdown]
r"""
Week 2's advice still holds. The angle matters most, and is by far the smallest of the four numbers, so we divide each by a typical size.
"""

# %%
recipe = q_network.Recipe(
    scale=np.array([0.5, 1, 0.05, 0.5]),  # position, its speed, angle, its speed
    hidden=(32, 32),
    gamma=0.99,
    alpha=0.002,
    tau=0.02,
    batch_size=64,
    moves=8000,
    checkpoint_every=500,
)

# %% [markdown]
r"""
### Lab: watch it learn to balance

This cell trains a network with your two functions, which takes a few seconds. `episode` picks a checkpoint, by how many episodes of training it has had. Each one plays greedily from the same start, and the play button beside `time` runs the film.

**Predict first:** in supervised learning, the training cost fell steadily. Will the score rise steadily?
"""

# %% notches={"time": [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.4, 2.6, 2.8, 3, 3.2, 3.4, 3.6, 3.8, 4, 4.2, 4.4, 4.6, 4.8, 5, 5.2, 5.4, 5.6, 5.8, 6, 6.2, 6.4, 6.6, 6.8, 7, 7.2, 7.4, 7.6, 7.8, 8, 8.2, 8.4, 8.6, 8.8, 9, 9.2, 9.4, 9.6, 9.8, 10]}
labs.replay(recipe, q_targets, soft_update).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The untrained network drops the pole in less than a second. Some checkpoints keep it up for all ten seconds, and some *later* ones do much worse. Watch how those fail. Often the pole is fine, and the cart drifts slowly off the end of the track.

$Q$ stays far below a score of 500 because it is discounted: at $\gamma = 0.99$, balancing forever is worth $1 / (1 - 0.99) = 100$. Notice how close its two values usually are. One wrong push can be put right by the next, so it costs little. The policy hangs on the small difference between two large numbers, and a slight change in the weights can flip it.

</details>

There is no fixed training set here, and no fixed cost to go down. The policy decides the data, and the network decides the labels. So more training can make an agent worse, and the last checkpoint need not be the best.

## 8. How good is it?

That calls for week 6's discipline. We choose a checkpoint on 20 validation episodes. The winner was partly lucky, so we report its score on 100 test episodes with fresh starts. And since one training run proves little, we do it all five times, with five seeds. `make_vec` gives many carts that move in step, and `scores` plays one episode on each.

Training can magnify tiny differences in rounding, so your numbers may differ from the ones printed here.

**Predict first:** the five runs have the same recipe, and differ only in their random numbers. How alike will their learning curves be?
"""

# %% tags=["varies"]
carts_val, carts_test = (gymnasium.make_vec("CartPole-v1", count) for count in [20, 100])

validation, chosen, test_scores = {}, {}, {}
for seed in progress_bar([1, 2, 3, 4, 5], "Training"):
    checkpoints = list(q_network.train(env, recipe, seed))
    validation[seed] = [q_network.scores(carts_val, c.policy, seed=100).mean() for c in checkpoints]
    chosen[seed] = checkpoints[np.argmax(validation[seed])]
    test_scores[seed] = q_network.scores(carts_test, chosen[seed].policy, seed=200)

for seed, played in test_scores.items():
    print(f"seed {seed}: mean test score {played.mean():.0f}, worst episode {played.min():.0f}")

# %%
alt = "Five jagged learning curves, with a dot on each chosen checkpoint. Beside them, its 100 test episodes."
pictures.seeds(recipe.checkpoint_every, validation, test_scores, alt)

# %%
coin = np.random.default_rng(0)
at_random = q_network.scores(carts_test, lambda S: coin.integers(2, size=len(S)), seed=200)
print(f"baseline, pushing at random: {at_random.mean():.0f}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Hardly alike at all. At the same point of training, one run can be near 500 and another hundreds of moves behind, and a little later they may have changed places.

</details>

Pushing at random lasts about 20 moves. Every chosen checkpoint lasts hundreds, and most come close to the limit of 500. The program was never told what a pole is, or that one should push toward the side to which it leans. It got there from 8,000 moves, which is under three minutes of practice.

---

**End of sitting 3.** A Q-network is regression on labels that it makes for itself, steadied by replay and by a target network. It works. Should you trust it with anything that matters?
"""

# %% [markdown]
r"""
## 9. Where it fails

### The spread between seeds

You have just seen the first way. Draw a vertical line through the middle of those five curves, and imagine that the top one was "my new method" and the bottom one "the old method". You would have a striking result, and it would be pure luck. Believe no comparison in reinforcement learning that rests on a single run, your own included. Report several seeds, and their spread.

### A reward that says the wrong thing

The mice took a long time to find the cheese, so let us help. We add a bonus of 1 for every move that brings a mouse closer to it, and then try also fining it 1 for every move away. The mouse is a patient one, with $\gamma = 0.99$. This is value iteration, so the policy will be the best there is.

**Predict first:** with the bonus alone, which route will it take?
"""

# %%
row, column = np.divmod(np.arange(24), 6)
distance = abs(row - 2) + abs(column - 5)  # from each square to the cheese
is_move = ~kitchen.terminal[:, None]  # a terminal state has no moves to reward
closer = (distance[:, None] - distance[kitchen.neighbors]) * is_move  # 1, 0 or −1 for each move


def best_policy(R, gamma):
    return planning.greedy_policy(planning.value_iteration(R, kitchen.P, gamma)[-1])


helped = best_policy(kitchen.R + (closer > 0), gamma=0.99)
alt = "The route stops short of the cheese, and goes back and forth between squares 11 and 5."
pictures.floor_plan(kitchen, alt, helped)


# %%
def describe(policy):
    return f"squares {kitchen.route(policy)}, destination: {kitchen.destination(policy)}"


fair = best_policy(kitchen.R + closer, gamma=0.99)
print("a bonus for closer:    ", describe(helped))
print("and a fine for farther:", describe(fair))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It never eats. It walks up to the cheese, steps away for free, and is paid again for stepping closer. A bonus on every second move, forever, has a return of about 50. The cheese pays 10, and ends the game.

</details>

The algorithm did its job perfectly. An agent does what you pay for, and not what you meant, and finding such a loophole is called **reward hacking**. It is week 14's recommender again, chasing clicks when we wanted happy viewers. Here a fine for stepping away closes the loophole, since going in a circle then gains nothing. Always watch what an agent *does*, because its rewards will look excellent either way.

### The simulation is not the world

A real cart would have fallen dozens of times in training, and a real car cannot be allowed to. So agents are mostly trained in simulation, and every simulation leaves something out. Ours assumes that the agent sees the state at once. A real sensor takes time.

**Predict first:** your own reactions take about a fifth of a second. How will our five agents cope with a delay of half that?
"""


# %% tags=["varies"]
def delayed(agent, moves):
    seen = []

    def policy(S):
        seen.append(S)
        return agent.policy(seen[np.maximum(0, len(seen) - 1 - moves)])

    return policy


late = {}
for lag in [0, 1, 5]:
    late[lag] = [q_network.scores(carts_test, delayed(a, lag), 200).mean() for a in chosen.values()]
    print(f"a delay of {lag / 50:.2f} s: the five score", *(f"{mean:4.0f}" for mean in late[lag]))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

They collapse. A delay of one move is bearable for most, but at a tenth of a second not one of them lasts even two seconds. Each is answering a situation that has already passed, and its corrections make the swings larger.

</details>

Our test score was honest, but only about the simulator. The difference is called the **sim-to-real gap**. The usual defense is to vary the simulation during training, with delays, weights and friction drawn at random, and then to test on the real thing with someone's hand on the switch.

These three are why reinforcement learning has had its great successes in games, where the simulator *is* the world and the score *is* the goal. If you can get labels for your problem, supervised learning is far easier to make work.

## 10. Three questions to settle

### Does the greedy agent find the best route?

In the lab, mice with $\varepsilon = 0$ settled for the crumb. Perhaps they only needed longer. We give a hundred of them 2,000 episodes. Another hundred are just as greedy, but start with a table that says, quite wrongly, that every move is worth 10.

**Predict first:** how many of each kind will end up at the cheese?
"""

# %%
found = {}
for hope in [0.01, 10]:
    policies = raise_mice(kitchen, 100, epsilon=0, alpha=0.3, episodes=2000, hope=hope)
    found[hope] = np.sum([kitchen.destination(policy) == "cheese" for policy in policies])
    print(f"tables that start at {hope}: {found[hope]} of 100 greedy mice go to the cheese")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

None of the first kind, and more time cannot help. Once the way to the crumb looks better than the moves that it has hardly tried, the mouse never tries them again, so nothing can ever correct it.

All of the second kind. Whatever an optimist tries turns out a disappointment, so the moves that it has tried least look the best, and it works its way through the whole kitchen.

</details>

A greedy agent corrects the estimates that are too high, and never finds out about those that are too low. Something has to make it explore: chance, or an **optimistic start**.

### Does a larger discount factor always pay?

Suppose that what we really care about is the food gathered in the 30 moves of a night, with no discount. For each $\gamma$ we plan on the polished floor, and then send out 5,000 mice with that table. (With ε and α at 0, `learn` just follows the table. The table is cut to six decimals, so that moves of equal worth really tie.)

**Predict first:** $\gamma = 1$ is the only one that does not discount either. Will it bring home the most?
"""

# %%
food, sweeps = {}, {}
for patience in [0.3, 0.6, 0.9, 0.99, 0.999, 1]:
    history = planning.value_iteration(polished.R, polished.P, patience)
    crowd = np.tile(history[-1].round(6), (5000, 1, 1))
    (totals,) = q_learning.learn(polished, crowd, 0, 0, 1, 1, np.random.default_rng(0))
    food[patience], sweeps[patience] = totals.mean(), len(history) - 1
    print(f"γ = {patience:<5}: {food[patience]:4.1f} a night, after {sweeps[patience]:3} sweeps")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No, it brings home next to nothing. Up to 0.99, patience pays: the mouse goes from taking the crumb, to dashing past the traps, to the safe way around. Going on to 0.999 gains nothing more, and takes more sweeps. At exactly 1, cheese next year is as good as cheese now. Every safe move is worth 10, the tie goes to "up", and the mouse spends the night against the wall, confident of its future.

</details>

$\gamma$ must be large enough to see the rewards that matter. Beyond that it costs more work, and it shrinks the difference between a good move and a wasted one, which is just what a noisy learner has to detect.

### Does adding a constant to every reward change the policy?

Adding a constant to a cost never moved its minimum. So we add $c$ to the reward of every move in the dry kitchen, whatever that move leads to.

**Predict first:** the cheese is still 9 better than the crumb, and 20 better than a trap. Can the route change?
"""

# %%
shifted = {c: best_policy(kitchen.R + c * is_move, gamma=0.9) for c in [-10, 0, 2]}
for c, policy in shifted.items():
    print(f"c = {c:3}:", describe(policy))

# %% [markdown]
r"""
Now the same in a world that never ends, where a mouse that has reached food or a trap stays there, and goes on collecting $c$.
"""

# %%
stay_put = np.eye(24)[:, None] * kitchen.terminal[:, None, None]
P_endless = kitchen.P + stay_put

endless = {}
for c in shifted:
    Q_endless = planning.value_iteration(kitchen.R + c, P_endless, 0.9)[-1].round(6)
    endless[c] = kitchen.route(planning.greedy_policy(Q_endless))
    print(f"c = {c:3}: squares {endless[c]}, and the start is worth {Q_endless[14].max():.1f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It can. At $c = -10$ every move hurts so much that the mouse takes the nearest way out, the crumb. At $c = 2$, merely being out has a return of $2 / (1 - 0.9) = 20$, which beats any food, so it stays out forever.

In the endless world every policy collects the same extra $c / (1 - \gamma)$. The values all move by that much, and the route stays put.

</details>

Where the agent has a say in when the episode ends, a constant is a price on time, and its sign matters. That is the whole design of CartPole, whose reward is nothing *but* a constant.

## 11. The same in a library

Gymnasium supplies the worlds, and no agents. For those, a common choice is **Stable-Baselines3**, which is built on PyTorch. The course installs neither, so this is for reading. You will recognize every setting.

```python
import gymnasium
from stable_baselines3 import DQN
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.evaluation import evaluate_policy


def scaled_cart():
    env = gymnasium.make("CartPole-v1")
    return gymnasium.wrappers.TransformObservation(env, lambda s: s / [0.5, 1, 0.05, 0.5], None)


model = DQN(
    "MlpPolicy", scaled_cart(), policy_kwargs={"net_arch": [32, 32]},
    gamma=0.99, learning_rate=0.002, batch_size=64, train_freq=2,
    tau=0.02, target_update_interval=2,                     # soft updates
    exploration_fraction=0.3, exploration_final_eps=0.1,    # how ε falls
    seed=1,
)
keep_best = EvalCallback(scaled_cart(), n_eval_episodes=20, eval_freq=500, best_model_save_path=".")
model.learn(8000, callback=keep_best)
mean, spread = evaluate_policy(DQN.load("best_model"), scaled_cart(), n_eval_episodes=100)
```

A Q-network needs a short list of actions to take the maximum over. For a steering wheel or a robot's joints, people train a network that puts out the action itself. Those are the *policy gradient* methods, such as PPO, in the same library. The standard book is *Reinforcement Learning: An Introduction*, by Sutton and Barto.

## Quiz
"""

# %%
quiz("week15")

# %% [markdown]
r"""
## Summary

An agent looks for the policy with the highest expected return. $Q(s, a)$ is the return of one move followed by the best play, so the greedy policy for $Q$ is the best policy. All three methods find $Q$ from the Bellman equation: a move is worth its reward, plus $\gamma$ times the value of where it lands.

| | Value iteration | Q-learning | Q-network |
|---|---|---|---|
| Needs | the rules, $P$ and $R$ | experience | experience |
| Keeps $Q$ in | a table | a table | a network's weights |
| Updates | every entry, in each sweep | one entry, a share $\alpha$ of the way | by Adam, on a mini-batch from the replay buffer |
| Watch out for | too many states | too little exploring | getting worse again: keep checkpoints |

An agent that learns from experience has to explore. It will do what the reward says, in the world that it was trained in, and differently for each seed. Check all three.

| Symbol | Meaning |
|---|---|
| $s$, $a$, $r$, $s'$ | a state; an action; the reward for it; the next state |
| $\gamma$, $G$ | the discount factor; the return |
| $\pi(s)$ | the action that a policy takes in state $s$ |
| $Q(s, a)$, $V(s)$ | the value of an action; of a state, which is its largest $Q$ |
| $P(s' \mid s, a)$, $R(s, a)$ | the probability of landing on $s'$; the expected reward |
| $y$, $\alpha$ | the target; the learning rate |
| $\varepsilon$, $\tau$ | the probability of exploring; the share of a soft update |

## On your own

Gymnasium has a world much like our kitchen, called FrozenLake. You start at S, and must reach G within 100 moves over frozen squares, F, without falling into a hole, H. The goal pays 1, and nothing else pays anything. The ice is far worse than our polish: a move goes where it was meant to only one time in three, and otherwise to either side.

The squares are numbered along the rows, as ours were, but the actions are **0 for left, 1 for down, 2 for right and 3 for up**. The lake is willing to show you its rules.
"""

# %%
lake = gymnasium.make("FrozenLake-v1")
print(*(b" ".join(line).decode() for line in lake.unwrapped.desc), sep="\n")

print("\nheading right from square 14:")
for probability, landing, reward, ends in lake.unwrapped.P[14][2]:
    print(f"probability {probability:.2f}: lands on {landing}, reward {reward:.0f}, ends: {ends}")

# %% [markdown]
r"""
Find a policy that gets across **at least 70% of the time**, and hand in its 16 actions. Allow 20 minutes. For a harder task, do not look at the rules, and learn from `lake.reset()` and `lake.step(a)` alone.

Before you check, write your policy's arrows on the map. Some will point away from the goal. Why?
"""

# %%
lake_policy = None  # an action for each of the 16 squares

check("frozen_lake", lake_policy)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### The Bellman equations as a linear system

Only the maximum makes the Bellman equation hard. Fix a policy, and there is no choice left to make. Let $R_\pi$ be the vector of its expected rewards, and $P_\pi$ the [matrix](math_primer.ipynb#5.-Matrices) of its probabilities of going from each state to each other. Then its values obey

$$V = R_\pi + \gamma\, P_\pi V \qquad\text{so}\qquad V = (I - \gamma P_\pi)^{-1} R_\pi$$

That is 24 linear equations in 24 unknowns, and like week 2's normal equation it can be solved in one go. It gives us a check on value iteration that involves no iterating.
"""

# %%
show_source(planning.policy_values)

# %%
gaps = {}
for world in [kitchen, polished]:
    swept = planning.value_iteration(world.R, world.P, 0.9)[-1]
    solved = planning.policy_values(planning.greedy_policy(swept), world.R, world.P, 0.9)
    gaps[world.slip] = np.abs(swept.max(axis=1) - solved).max()
    print(f"slip {world.slip}: sweeping and solving agree to 9 decimals:", gaps[world.slip] < 1e-9)

# %% [markdown]
r"""
### Why value iteration cannot fail

Suppose that no entry of the table is off by more than $d$. Then the largest entry of a row is off by at most $d$, and so is any average of those. The update multiplies that by $\gamma$, and adds $R$, which is exact. So after one sweep, no entry is off by more than $\gamma d$, and after $k$ sweeps by more than $\gamma^k d$. That goes to 0 from any start.

The argument needs each entry to be set on its own. A network's entries move together, and so a Q-network comes with no such promise.

### The maximum of noisy numbers is too high

Take four actions that are all really worth 0, and estimates of them that are right on average, but noisy. The largest estimate is whichever had the most luck, just as week 6's best validation score was.
"""

# %%
one, other = np.random.default_rng(0).normal(0, 1, (2, 100_000, 4))  # two sets of estimates
flattered = one.max(axis=1).mean()
honest = other[np.arange(100_000), one.argmax(axis=1)].mean()
print(f"chosen and valued by the same estimates: {flattered:.1f}; by different ones: {honest:z.1f}")

# %% [markdown] next="review"
r"""
Every target of Q-learning holds such a maximum, so its values tend to be too high. Week 6's cure works here too: choose with one set of numbers, and score with another. **Double Q-learning** does that. With networks, the one that is learning picks the next action, and the target network says what it is worth.

Gymnasium is maintained by the Farama Foundation. Its cart follows a 1983 paper by Andrew Barto, Richard Sutton and Charles Anderson.

**Previous:** [Week 14: Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb) · **Next:** [Review: Find the bug](review.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
