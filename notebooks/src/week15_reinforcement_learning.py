# %% [markdown]
r"""
# Week 15: Reinforcement learning

Stand a broom on your palm, and keep it there. Nobody gave you a table of angles with the right hand movement beside each, and you could not write one now. You tried, the broom fell, and you tried something else.

Can a program learn like that? It has no $y$ to copy. It is told only how well things went, often long after the move that mattered, and it sees only the data that its own moves produce. This is **reinforcement learning**. We work it out on a mouse in a kitchen, where every number fits in one picture, and then we balance the broom. Both worlds are simulated.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: what an action is worth | `discounted_return`, `greedy_policy` | 55 minutes |
| 2 | 4–5: planning | `bellman_update` | 60 minutes |
| 3 | 6–7: learning by trying | `run_q_learning`, a plot | 75 minutes |
| 4 | 8–9: balancing the broom | `q_targets`, `soft_update` | 75 minutes |
| 5 | 10–11: what goes wrong | | 50 minutes |
| 6 | 12: a library, the quiz; on your own | | 50 minutes |

First, recall gradient descent.
"""

# %%
from dataclasses import replace

import gymnasium
import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, hint, my, problem, quiz, show_source, solution
from coursekit.labs import week15 as labs
from coursekit.models import planning, q_learning, q_network
from coursekit.models.kitchen import Kitchen, KitchenEnv
from coursekit.plots import week15 as pictures

# %%
problem("descent_toward_one_label")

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
The mouse is the **agent**, the one who decides. Everything else is its **environment**. One move has three parts:

1. The agent sees its **state** $s$, which here is the number of its square.
2. It picks an **action** $a$: 0 for up, 1 for right, 2 for down or 3 for left.
3. The environment answers with a **reward** $r$, and the next state $s'$, read "s prime".

Arriving at the cheese earns 10, the crumb 1, and a trap −10. Every other move earns 0. A move into a wall, or into the gray table leg, leaves the mouse where it was. Food and traps are **terminal states**: no move follows them. One run from the start to the end is an **episode**.

A reward is not a label. From square 14, right earns 0 and so does left, and nothing says which was better. Yet the mouse must find a **policy** $\pi$: a rule that gives an action $\pi(s)$ for every state.

A policy looks only at the present state. That is enough if what happens next depends on the state and the action, and not on earlier moves. This is the **Markov property**, and a task that has it is a **Markov decision process**. So put everything that matters into the state. If the mouse could carry a key, the state would have to say "square 15, with the key".

## 2. The return

Which is better, a crumb soon or cheese later? To compare them, we multiply a reward by a **discount factor** $\gamma$ (gamma), between 0 and 1, once for each move that comes before it.
"""

# %%
alt = "At γ = 0.5 a reward five moves away hardly counts. At 0.99, one twenty moves away keeps most of its worth."
pictures.discounts([0.5, 0.9, 0.99], alt)

# %% [markdown]
r"""
Distant rewards count only if $\gamma$ is near 1. The **return** $G$ of an episode is the sum of its discounted rewards:

$$G = r_0 + \gamma\, r_1 + \gamma^2 r_2 + \dots = \sum_t \gamma^t\, r_t$$

| Walk | Rewards | Return with $\gamma = 0.9$ |
|---|---|---|
| to the crumb | 0, 1 | $0.9 \times 1 = 0.9$ |
| to the cheese | 0, 0, 10 | $0.9^2 \times 10 = 8.1$ |

The goal of reinforcement learning is the policy with the highest return. In the kitchen we use $\gamma = 0.9$, so the cheese is better.
"""

# %%
problem("discounted_return_by_hand")

# %% [markdown]
r"""
### Exercise: the return
"""


# %%
def discounted_return(rewards, gamma):
    """r₀ + γ·r₁ + γ²·r₂ + …

    rewards: (T,) in the order in which they came
    returns: one number
    """
    raise NotImplementedError


check(discounted_return)

# %% [markdown]
r"""
## 3. What is an action worth?

There are far too many possible walks to compare them all. So suppose that somebody had written four numbers on every square, one for each action.
"""

# %%
Q_best = planning.value_iteration(kitchen.R, kitchen.P, gamma=0.9)[-1]  # section 5 explains

alt = "On the mouse's square, outlined, right is worth 8.1 and the other moves 6.6. Each square's best is blue."
pictures.q_table(kitchen, Q_best, alt)

# %% [markdown]
r"""
These are the **action values**, written $Q$:

> $Q(s, a)$ is the return if you take action $a$ in state $s$, once, and act as well as possible after that.

On the mouse's square, $Q(14, \text{right}) = 8.1$ is the walk to the cheese. But why is left worth 6.6, and not the crumb's 0.9?

1. Only the first move is fixed. It leads to square 13.
2. From there, the best plan is to turn around and walk to the cheese.
3. The five rewards are 0, 0, 0, 0 and 10, so the return is $0.9^4 \times 10 = 6.6$.
"""

# %%
problem("action_value_in_a_corridor")

# %% [markdown]
r"""
A mouse that knows $Q$ does not need to think ahead. It reads the four numbers on its square, and takes the action with the largest. That is the **greedy policy**. The largest number itself is the **value** of the state, $V(s)$:

$$\pi(s) = \arg\max_a Q(s, a) \qquad\qquad V(s) = \max_a Q(s, a)$$

Here $\max_a$ is the largest number as $a$ varies, and $\arg\max_a$ is the $a$ that gives it. So $V(14) = 8.1$, and $\pi(14)$ is "right".

### Exercise: the greedy policy

We keep $Q$ as a table, with a row for each state and a column for each action.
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
---

**End of sitting 1.** The best policy follows from $Q$. But the definition of $Q$ assumes that we can already act as well as possible. How can we ever compute it?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. The Bellman equation

**This is the hardest idea of the week**, and all the rest uses it. Look at the picture again, along the way to the cheese: 8.1, 9, 10. Each number is 0.9 times the best number on the next square. Here is why.

1. A return is $r_0 + \gamma r_1 + \gamma^2 r_2 + \dots$
2. Take one $\gamma$ out of the later terms: $r_0 + \gamma\,(r_1 + \gamma r_2 + \dots)$.
3. The part in parentheses is itself a return. It starts from the next state, $s'$.
4. From $s'$ we act as well as possible, so that return is the largest $Q$ in $s'$.

So **an action is worth its reward, plus $\gamma$ times the value of the next state**. This is the **Bellman equation**, in which $a'$ is the next action:

$$Q(s, a) = r + \gamma \max_{a'} Q(s', a')$$

Going right from 14 earns 0 and leads to 15, whose value is 9. That gives $0 + 0.9 \times 9 = 8.1$. Nothing follows a terminal state, so its row of $Q$ is all zeros. Going right from 16 is worth $10 + 0.9 \times 0$.

### When moves slip

Real actions can fail. We polish the floor with water, so that one move in five slips to one side or the other.
"""

# %%
polished = replace(kitchen, slip=0.2)  # a copy, with one setting changed

alt = "Going right from square 16 reaches the cheese 8 times in 10. Otherwise the mouse slips up, or into a trap."
pictures.one_move(polished, 16, 1, alt)

# %% [markdown]
r"""
Now the same policy gives different returns in different episodes. We want the highest average over very many episodes, the **expected return**. To compute it, multiply each outcome by its probability, and add. Suppose that square 10 has the value 8. Then, for the move in the picture:

| Next state | Probability | $r + \gamma V(s')$ | Product |
|---|--:|--:|--:|
| cheese | 0.8 | 10 + 0 | 8 |
| trap | 0.1 | −10 + 0 | −1 |
| square 10 | 0.1 | 0 + 0.9 × 8 | 0.72 |

The sum is $Q(16, \text{right}) = 7.72$. In general, write $P(s' \mid s, a)$ for the [probability](math_primer.ipynb#8.-Conditional-probability) that the move leads to $s'$. Write $R(s, a)$ for its average reward, here $8 - 1 = 7$. Then the Bellman equation is

$$Q(s, a) = R(s, a) + \gamma \sum_{s'} P(s' \mid s, a)\, \max_{a'} Q(s', a')$$
"""

# %%
problem("bellman_with_two_outcomes")

# %% [markdown]
r"""
## 5. Value iteration

The equation has $Q$ on both sides, so we start with a guess: a table of zeros. Put it into the right side, and call the result the new table. One such **Bellman update** of every entry is a **sweep**. Repeating sweeps until nothing changes is **value iteration**, which is what `planning.value_iteration` does.

Why does a wrong guess improve? Because the rewards are not guesses. After one sweep, the table holds the best return that one move can earn. The second sweep puts one more move in front of that. After $k$ sweeps, it holds the best return of $k$ moves. In the corridor of section 3, the values of A, B and C go from (0, 0, 0) to (0, 0, 8), then (0, 4, 8), then (2, 4, 8).

### Exercise: one sweep

First compute `V`, the largest entry in each row of `Q`. `P[s, a]` is a vector with a probability for each next state, so the formula's sum is the [dot product](math_primer.ipynb#4.-Vectors) `P[s, a] @ V`. Terminal states need no special care: their entries in `R` and `P` are zeros.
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

This lab repeats your update. Each square shows its value, with an arrow for each best action. The bars show how much each sweep changes the table.

**Predict first:** after which sweep will the mouse's square first be worth more than 0? Which way will its arrow point?
"""

# %%
labs.sweeps(kitchen, bellman_update).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

After sweep 2, and it points *left*: two moves reach the crumb, but not the cheese. At sweep 3 the value rises to 8.1, and the arrow turns around. Sweep 9 changes nothing. With slips the changes never reach 0, but they keep shrinking.

</details>

### Lab: change the world

Every setting is solved by value iteration. The yellow line is the route that the mouse intends, and the bars are the four action values of its square.

**Predict first:** make the crumb worth 5. Below which $\gamma$ will the mouse prefer it? Then put both sliders back. What will it do as **slip** grows?
"""

# %% notches={"γ": [0.45, 0.5], "the crumb's reward": [2, 5, 10], "slip": [0, 0.1, 0.2, 0.25, 0.4, 0.45, 0.5]}
labs.small_world(kitchen, bellman_update, greedy_policy).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The crumb's return is $5\gamma$ and the cheese's is $10\gamma^2$. The crumb is better when $\gamma$ is below 0.5.

Up to a slip of 0.2, the mouse runs past the traps. From 0.25 it goes around the table leg. At 0.45 it walks *into* the table leg! A move never slips backward, so facing away from the trap is safe, and a slip will carry the mouse sideways.

</details>

We never told the mouse to avoid traps. Its behavior follows from the rewards, $\gamma$ and the rules. $P$ and $R$ together are called a **model** of the environment, and computing a policy from a model is **planning**.

---

**End of sitting 2.** A real mouse is given neither $P$ nor $R$. Can it still find $Q$?
"""

# %% [markdown]
r"""
## 6. Learning from experience

The mouse can make a move and see what happens. That gives it four things: $s$, $a$, $r$ and $s'$. A method that learns from these alone, without $P$ and $R$, is **model-free**.

The Bellman equation averages over all the outcomes of a move, and the mouse has just seen one of them. What that one outcome is worth is called the **target**:

$$y = r + \gamma \max_{a'} Q(s', a')$$

One outcome may be lucky or unlucky, so the mouse does not replace its estimate by $y$. It moves the estimate part of the way:

$$Q(s, a) := Q(s, a) + \alpha\, \big(y - Q(s, a)\big)$$

This is **Q-learning**. It is the step of gradient descent from the first problem, with the learning rate $\alpha$, and a label $y$ that the agent makes for itself. The term $y - Q(s, a)$ compares two estimates made one move apart in time. So it is called the **temporal difference** error, or **TD error**.
"""

# %%
pictures.td_update(old=2, target=4.5, alpha=0.4)

# %% [markdown]
r"""
Here the mouse has $Q(14, \text{right}) = 2$ so far, and $\alpha = 0.4$.

1. It goes right, and earns 0. Its largest entry for square 15 is 5.
2. The target is $0 + 0.9 \times 5 = 4.5$.
3. The TD error is $4.5 - 2 = 2.5$: the move was better than expected.
4. The estimate becomes $2 + 0.4 \times 2.5 = 3$.

One guess has corrected another. That works because the entries beside the food are corrected by real rewards. They then correct their neighbors, as in value iteration.
"""

# %%
problem("temporal_difference_by_hand")

# %% [markdown]
r"""
### Exploring and exploiting

Which moves should the mouse make while it learns? It can **exploit** its table, and take the action with the largest $Q$. But an entry is corrected only when its action is tried. So it must also **explore**: try an action that looks worse, in case the table is wrong.

The simplest rule for both is **ε-greedy**. With probability $\varepsilon$ (epsilon), pick any action at random. Otherwise be greedy. A random pick can be the best action too. With $\varepsilon = 0.2$ and four actions, the best is taken with probability $0.8 + 0.2 / 4 = 0.85$.
"""

# %%
problem("epsilon_greedy_by_hand")

# %% [markdown]
r"""
### An environment in code

**Gymnasium** is the usual library of environments, and our kitchen has the same two methods. `reset` starts an episode, and `step` makes one move. An episode ends in one of two ways. It is `terminated` in a terminal state, or `truncated` when time runs out, here after 30 moves. We ignore the last item that each method returns.
"""

# %%
env = KitchenEnv(kitchen)

s, _ = env.reset()
for a in [1, 1, 1]:  # right, three times
    s_next, r, terminated, truncated, _ = env.step(a)
    print(f"from {s} to {s_next}: reward {r:2.0f}, terminated: {terminated}")
    s = s_next

# %% [markdown]
r"""
### Exercise: Q-learning

Write the whole algorithm. Begin with `Q = Q.astype(float)`, which makes a copy. In each episode, reset the environment, and then repeat until the episode is terminated or truncated:

1. **Choose.** If `rng.random() < epsilon`, take the random action `rng.integers(Q.shape[1])`. Otherwise take the best action in the row `Q[s]`.
2. **Act**, with `env.step(a)`.
3. **Learn.** Compute the target from the row `Q[s_next]`, and update `Q[s, a]`.
4. **Continue** from the next state.

Also record each episode's **score**: the plain total of its rewards, with no discount.
"""


# %%
def run_q_learning(env, Q, episodes, epsilon, alpha, gamma, rng):
    """Let one agent learn for some episodes, without changing the Q passed in.

    env:     an environment, with reset() and step(a)
    Q:       (states, actions) the table to start from; the rows of terminal states are zeros
    rng:     a NumPy random generator; take all your randomness from it
    returns: the final table, (states, actions), and each episode's score, (episodes,)
    """
    raise NotImplementedError


check(run_q_learning)

# %% [markdown]
r"""
### Lab: watch your mouse learn

One mouse runs your loop on the dry floor, where nothing slips. Its table starts with tiny random numbers, so that no actions tie. Yellow is its path in the chosen episode. Go back to **episode** 1, and play. Then try **ε** at 0 and at 1.

**Predict first:** the mouse reaches the cheese for the first time. Does it now know the way from the start?
"""

# %% notches={"ε": [0, 0.3, 1], "α": [0.1]}
labs.one_mouse(kitchen, run_q_learning).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. Only the square that it came from gains value. Each later visit can pass that value one square farther back, so the start is among the last to change.

Mice differ in their luck, but most learn the crumb first: the blue line waits at 0.9, and later climbs toward 8.1. With ε = 0 it stays at 0.9. With α = 0.1, learning is slower.

</details>

## 7. How much exploring?

One mouse can be lucky, so we run your loop on 20 mice for each $\varepsilon$.

**Predict first:** can a mouse that moves entirely at random learn the route? Which $\varepsilon$ earns the most?
"""

# %%
rng = np.random.default_rng(0)

learned, scores = {}, {}
for epsilon in [0, 0.15, 0.3, 0.5, 0.75, 1]:
    learned[epsilon], scores[epsilon] = [], []
    for Q_start in q_learning.blank_tables(kitchen, 20, rng):
        Q, earned = my.run_q_learning(env, Q_start, 150, epsilon, 0.5, 0.9, rng)
        learned[epsilon].append(kitchen.destination(my.greedy_policy(Q)) == "cheese")
        scores[epsilon].append(earned)

alt = "The share of mice that learn the route rises with ε. Their score rises, and then falls below 0."
pictures.trade_off(learned, scores, alt)

# %% [markdown]
r"""
This is the **exploration–exploitation trade-off**. Without exploring, the mice keep eating the crumb. With much exploring they all learn the route, but their random moves end in traps. A moderate $\varepsilon$ earns the most. To get both, the usual practice is to start with $\varepsilon$ near 1, and lower it as the agent learns.

How can random moves teach the best route? The target uses the *best* next action, whatever the mouse really does next. So Q-learning learns about the greedy policy while it follows another one. That is called **off-policy** learning.

### Draw it yourself

`scores[0.3]` holds the 150 scores of each of 20 mice. Average over the mice, and plot the result against the episode. Add the same curve for `scores[0]` and `scores[1]`.
"""

# %%
# Your turn: plot the mean score against the episode, for three values of ε.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
for chance in [0, 0.3, 1]:
    plt.plot(np.mean(scores[chance], axis=0), label=f"ε = {chance}")
plt.xlabel("episode")
plt.ylabel("mean score")
plt.legend()
plt.show()
```

With ε = 0 the score stays at 1, and with 0.3 it slowly passes that. Mice with ε = 1 never use their tables, so their score never improves.

</details>

---

**End of sitting 3.** Your mouse learns by trying. But its table needs a row for each state. How many states does a broom have?
"""

# %% [markdown]
r"""
## 8. A network in place of the table

Gymnasium's version of the broom is called **CartPole**. A pole stands on a cart. Fifty times a second, the agent must push the cart left or right.
"""

# %%
alt = "The state is four numbers: the cart's position and speed, and the pole's angle and speed."
pictures.cart(alt)

# %% [markdown]
r"""
Every move earns 1, so an episode's score is its length. It terminates when the pole leans more than 12 degrees, or the cart leaves the track. It is truncated after 500 moves.

The state is four measurements. Such a **continuous state** almost never occurs twice, so a table cannot have a row for each. We need a function that gives similar action values to similar states. A **Q-network** is a neural network whose input is the state, with one output for each action. Ours has two hidden layers of 32 ReLU units. Its outputs are amounts, so this is regression, with the squared error as its cost.

The labels are Q-learning's targets:

$$y = \begin{cases} r & \text{if } s' \text{ is terminal} \\ r + \gamma \max_{a'} Q(s', a') & \text{otherwise} \end{cases}$$

The first line is new. The table had zeros for a terminal state, but a network gives some value even to a fallen pole, and we must ignore it.

A move gives a target only for the action that was taken. Yet training needs a label for both outputs. So for the other action, the label is the network's own output, and its error is 0. Here are two moves, with $\gamma = 0.5$. `Q` and `Q_next` are the outputs for $s$ and $s'$, `done` says whether $s'$ is terminal, and `Y` holds the labels.

| `Q` | `a` | `r` | `Q_next` | `done` | $y$ | `Y` |
|---|---|---|---|---|---|---|
| 4, 6 | 1 | 1 | 5, 9 | False | 1 + 0.5 × 9 | 4, **5.5** |
| 3, 2 | 0 | 1 | 7, 1 | True | 1 | **1**, 2 |
"""

# %%
problem("q_network_targets_by_hand")

# %% [markdown]
r"""
### Exercise: a batch of targets

Start with `Y = Q.astype(float)`. Then, in each row `i`, replace `Y[i, a[i]]` by that move's target.
"""


# %%
def q_targets(Q, a, r, Q_next, done, gamma):
    """The labels Y for m moves: the target y for the action taken, and Q's entry for the others.

    Q, Q_next: (m, actions) the network's outputs for the states before and after each move
    a, r:      (m,) the actions taken, and their rewards
    done:      (m,) True where the move reached a terminal state
    returns:   (m, actions) a new array
    """
    raise NotImplementedError


check(q_targets)

# %% [markdown]
r"""
### Experience replay and the target network

Changing one entry of a table left the others alone. Changing one weight changes $Q$ for many states. That causes two problems, and this picture has a solution for each.
"""

# %%
alt = "Moves go into a replay buffer. Batches from it, valued by the target network, become the targets."
pictures.learning_loop(alt)

# %% [markdown]
r"""
First, consecutive moves are nearly alike. A network that trains only on the latest ones gets worse in other states. So every move is stored in a **replay buffer**, and each training step uses a random mini-batch from it. This is **experience replay**. Old moves came from a worse policy, but off-policy learning can still use them.

Second, the labels come from the network that is being trained. Raising $Q(s, a)$ also raises $Q$ for the similar state $s'$. That raises the target, which raises $Q(s, a)$ again. So `Q_next` comes from a second network that changes slowly, the **target network**. After each training step, a **soft update** moves its weights a small share $\tau$ (tau) of the way to the first network's:

$$\Theta_\text{target} := (1 - \tau)\, \Theta_\text{target} + \tau\, \Theta$$

With $\tau = 0.1$, a weight of 10 that follows a weight of 20 becomes $0.9 \times 10 + 0.1 \times 20 = 11$.
"""

# %%
problem("soft_update_by_hand")

# %% [markdown]
r"""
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
## 9. Balance the broom

These parts make a **deep Q-network**, or DQN. The course's `q_network.train` follows your Q-learning loop, with these changes:

| Step | Your mouse | The DQN |
|---|---|---|
| Choose | ε-greedy on a row of the table | ε-greedy on the network's outputs; ε falls from 1 to 0.1 |
| Act | `env.step(a)` | the same, and store the move |
| Learn | update one entry | every second move: your `q_targets` on a mini-batch, one step of Adam, your `soft_update` |

Every 300 moves it saves a copy of the network, called a **checkpoint**.

### Lab: watch it balance

This cell trains a network with your two functions. **Moves of training** picks a checkpoint, which acts greedily. The play button beside **time** shows its episode.

**Predict first:** before you run it, will the score rise steadily?
"""

# %% notches={"moves of training": [0, 300, 600, 900, 1200, 1500, 1800, 2100, 2400, 2700, 3000], "time": [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 2, 2.4, 2.8, 3.2, 3.6, 4, 4.4, 4.8, 5.2, 5.6, 6, 6.4, 6.8, 7.2, 7.6, 8, 8.4, 8.8, 9.2, 9.6, 10]}
recipe = q_network.Recipe(
    scale=np.array([0.5, 1, 0.05, 0.5]),  # feature scaling: the typical size of each input
    gamma=0.99,
    alpha=0.004,
    tau=0.05,
    batch_size=32,
    moves=3000,
    checkpoint_every=300,
)
labs.replay(recipe, q_targets, soft_update).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The untrained network drops the pole at once. Some checkpoints balance it for all ten seconds, and some *later* ones do much worse. Watch those: some drop the pole, and some keep it up but leave the track.

</details>

The network's $Q$ is still far below the true values, which are near 100. But the choice of action needs only their order.

So a program can learn to balance a broom, from one minute of practice and a reward of 1 per move. But there is no fixed training set here. The policy decides the data, and the network decides the labels. So more training can make an agent worse, and the last checkpoint need not be the best.

---

**End of sitting 4.** You have watched one episode from one training run. Is that enough to trust the agent?
"""

# %% [markdown]
r"""
## 10. Where it fails

### The spread between seeds

We test an agent as we test any model. We choose a checkpoint on 20 validation episodes. The winner was partly lucky, so we report its score on 100 new test episodes. `make_vec` makes many carts, and `q_network.scores` plays one episode on each.

**Predict first:** we train three times, and change only the seed of the random numbers. How alike will the three curves be?
"""

# %% tags=["varies"]
cart = gymnasium.make("CartPole-v1")
carts_val, carts_test = (gymnasium.make_vec("CartPole-v1", count) for count in [20, 100])
fewer = recipe._replace(checkpoint_every=600)  # the same recipe, with half as many checkpoints

validation, chosen, test_scores = {}, {}, {}
for seed in [1, 2, 3]:
    checkpoints = list(q_network.train(cart, fewer, seed, my.q_targets, my.soft_update))
    validation[seed] = [q_network.scores(carts_val, c.policy, seed=100).mean() for c in checkpoints]
    chosen[seed] = checkpoints[np.argmax(validation[seed])]
    test_scores[seed] = q_network.scores(carts_test, chosen[seed].policy, seed=200)

alt = "Three uneven learning curves, with a dot on each chosen checkpoint. Beside them, its 100 test episodes."
pictures.seeds(fewer.checkpoint_every, validation, test_scores, alt)

# %% [markdown]
r"""
Every chosen checkpoint lasts hundreds of moves, where random pushing lasts about 20. But at the same point of training, two runs can differ by hundreds. If those were two different methods, you would wrongly call one far better. **Compare methods on several seeds, and report the spread.**

### A reward that says the wrong thing

The mice were slow to find the cheese. So we add a bonus of 1 for every move that brings a mouse closer to it. Adding rewards to guide an agent is **reward shaping**. We plan with $\gamma = 0.99$.

**Predict first:** which route is now the best?
"""

# %%
row, column = np.divmod(np.arange(24), 6)
distance = abs(row - 2) + abs(column - 5)  # from each square to the cheese
is_move = ~kitchen.terminal[:, None]  # a terminal state has no moves to reward
closer = (distance[:, None] - distance[kitchen.neighbors]) * is_move  # 1, 0 or −1 for each move


def best_policy(R, gamma):
    return my.greedy_policy(planning.value_iteration(R, kitchen.P, gamma)[-1])


helped = best_policy(kitchen.R + (closer > 0), gamma=0.99)
alt = "The route stops before the cheese, and goes back and forth between squares 11 and 5."
pictures.floor_plan(kitchen, alt, helped)

# %% [markdown]
r"""
The mouse never eats. It steps away from the cheese, which costs nothing, and earns the bonus again for stepping closer. A reward of 1 on every move, forever, has the return $1 + \gamma + \gamma^2 + \dots = 1 / (1 - \gamma)$, which is 100 here. (The Bellman equation gives it: $G = 1 + \gamma G$.) The mouse gets the bonus on every second move, so its return is about 50. The cheese earns only 10, and ends the episode.
"""

# %%
problem("return_of_an_endless_bonus")

# %% [markdown]
r"""
The algorithm made no mistake. An agent does what you reward, and not what you meant. This is **reward hacking**. Here, subtracting 1 for every move away repairs it: try `kitchen.R + closer`. Always watch what an agent *does*, because its rewards look excellent either way.

### The simulation is not the world

A real car cannot crash dozens of times to learn. So agents usually train in a simulation, and every simulation leaves something out. Ours shows the state at once, but a real sensor takes time.

**Predict first:** how will our three agents do if they see each state a tenth of a second late?
"""


# %% tags=["varies"]
def delayed(agent, moves):
    seen = []

    def policy(S):
        seen.append(S)
        return agent.policy(seen[np.maximum(0, len(seen) - 1 - moves)])

    return policy


late = [q_network.scores(carts_test, delayed(agent, 5), 200).mean() for agent in chosen.values()]
print("mean scores with a delay of 5 moves:", np.round(late))

# %% [markdown]
r"""
None lasts even two seconds. Our test score was honest, but only about the simulation. The difference is the **sim-to-real gap**. To reduce it, people vary delays, masses and friction during training.

## 11. Three questions to settle

### Does the greedy agent find the best route?

Perhaps the mice with $\varepsilon = 0$ only needed more time. Ten of them get 500 episodes. Ten more are just as greedy, but start by believing that every action is worth 10.

**Predict first:** how many of each kind will learn the route to the cheese?
"""

# %%
found = {0.01: 0, 10: 0}
for start in found:
    for Q_start in q_learning.blank_tables(kitchen, 10, np.random.default_rng(1), start):
        Q, _ = my.run_q_learning(env, Q_start, 500, 0, 0.5, 0.9, rng)
        found[start] += kitchen.destination(my.greedy_policy(Q)) == "cheese"
    print(f"tables that start at {start}: {found[start]} of 10 greedy mice go to the cheese")

# %% [markdown]
r"""
More time does not help. Once the crumb's route looks best, a greedy mouse tries nothing else, so its low estimates are never corrected. High estimates are corrected, because it keeps choosing them. That is why **optimistic initial values** work: each try lowers an entry, so the least tried actions look best.

### Does a larger discount factor always pay?

Suppose that we care only about the score. We plan on the polished floor with four values of $\gamma$, and follow each table for 300 episodes.

**Predict first:** the score has no discount. Will $\gamma = 1$ score highest?
"""

# %%
food = {}
for gamma in [0.3, 0.9, 0.99, 1]:
    Q_plan = planning.value_iteration(polished.R, polished.P, gamma)[-1].round(6)
    _, earned = q_learning.run_q_learning(KitchenEnv(polished), Q_plan, 300, 0, 0, gamma, rng)
    food[gamma] = earned.mean()
    print(f"γ = {gamma:<4}: mean score {food[gamma]:.0f}")

# %% [markdown]
r"""
No. Up to 0.99 a larger $\gamma$ helps: the mouse takes the crumb, then the risky route, then the safe one. But at 1, waiting costs nothing. Every safe action is worth 10, the tie goes to "up", and the mouse walks into the wall until time runs out. $\gamma$ must be large enough for distant rewards to count, and small enough for a wasted move to cost something.

### Does adding a constant to every reward change the policy?

We add $c$ to the reward of every move.

**Predict first:** can the route change?
"""

# %%
shifted = {c: best_policy(kitchen.R + c * is_move, gamma=0.9) for c in [-10, 0, 2]}
for c, policy in shifted.items():
    print(f"c = {c:3}: squares {kitchen.route(policy)}, destination: {kitchen.destination(policy)}")

# %% [markdown]
r"""
Yes, because the agent decides how many moves there are. At $c = -10$ it ends the episode quickly, at the crumb. At $c = 2$, walking forever has the return $2 / (1 - 0.9) = 20$, which beats the cheese. If episodes never ended, every policy would gain the same amount, and the best would stay the best.

---

**End of sitting 5.** Can you now solve a world that you have not seen?

## 12. The same in a library

**Stable-Baselines3** is a common library of agents. The course does not install it.

```python
from stable_baselines3 import DQN

model = DQN("MlpPolicy", "CartPole-v1", gamma=0.99, batch_size=32, seed=1)
model.learn(total_timesteps=100_000)
```

## Quiz
"""

# %%
quiz("week15")

# %% [markdown]
r"""
## Summary

An agent looks for the policy with the highest expected return. That is the greedy policy for $Q$. All three methods find $Q$ from the Bellman equation: an action is worth its reward, plus $\gamma$ times the value of the next state.

| | Value iteration | Q-learning | DQN |
|---|---|---|---|
| Needs | a model, $P$ and $R$ | experience | experience |
| Updates | a whole table | one entry, by its TD error | a network, by experience replay |

A model-free agent must explore. Before trusting it, check several seeds, what the reward really encourages, and what the simulation leaves out.

## On your own

In Gymnasium's FrozenLake you start at S, and must reach G within 100 moves. F is frozen, and a hole, H, ends the episode. Only the goal earns a reward, of 1. A move goes in the chosen direction one time in three, and otherwise sideways.

The squares are numbered row by row. The actions are **0 for left, 1 for down, 2 for right and 3 for up**.
"""

# %%
lake = gymnasium.make("FrozenLake-v1")
print(*(b" ".join(line).decode() for line in lake.unwrapped.desc), sep="\n")

print("\ngoing right from square 14:")
for probability, landing, reward, ends in lake.unwrapped.P[14][2]:
    print(f"probability {probability:.2f}: lands on {landing}, reward {reward:.0f}, ends: {ends}")

# %% [markdown]
r"""
Find a policy that reaches the goal **at least 70% of the time**, and hand in its 16 actions. You can plan from the rules in `lake.unwrapped.P`, or give `lake` to your `run_q_learning` for some thousands of episodes, with a small α, a large ε and γ near 1. Allow 35 minutes.

Draw your policy's arrows on the map. Why do some point away from the goal?
"""

# %%
lake_policy = None  # an action for each of the 16 squares

check("frozen_lake", lake_policy)

# %% [markdown]
r"""
The [review](review.ipynb#After-weeks-11-to-15) has more bugs to find.

## Going deeper

Nothing later in the course needs this section.

### The DQN's training loop

Here is the function that trained the cart. `Agent` holds the weights, and its `Q` runs the network on scaled states. `Replay` is the replay buffer. `targets` and `follow` are your `q_targets` and `soft_update`, and `epsilon_greedy` is the next exercise. For the squared error, backpropagation starts from prediction minus label, which is `Q - Y`.
"""

# %%
show_source(q_network.train)

# %% [markdown]
r"""
### Many agents at once

Results in reinforcement learning need many runs, and a Python loop over the runs is slow. So libraries move many agents together, with a row of an array for each. In these two exercises, you write the steps "choose" and "learn" of your loop in that form.

### Exercise: the ε-greedy choice

With `m, k = Q.shape`, `rng.random(m)` gives $m$ numbers between 0 and 1, and `rng.integers(k, size=m)` gives $m$ random actions. `np.where` can then choose for every row without a loop.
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
### Exercise: a Q-learning step

Your function gets one move from each of $m$ mice. The entries have been looked up for you.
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
`q_learning.learn` runs those two steps for many mice. Here 100 mice have $\alpha = 0.1$, and 100 have $\alpha = 1$. All move at random, for only 40 episodes.
"""

# %% tags=["varies"]
rates = np.repeat([0.1, 1], 100)
tables = q_learning.blank_tables(kitchen, len(rates), rng)
list(
    q_learning.learn(kitchen, tables, 1, rates, 0.9, 40, rng, my.epsilon_greedy, my.q_learning_step)
)

knows = np.array([kitchen.destination(table.argmax(axis=1)) == "cheese" for table in tables])
for rate in [0.1, 1]:
    print(f"α = {rate}: {knows[rates == rate].sum()} of 100 mice know the route")

# %% [markdown]
r"""
Without slips, a move always has the same outcome, so $\alpha = 1$ learns fastest. With slips it keeps only the last outcome, and one unlucky move erases all that was known about that action. There a smaller $\alpha$, which averages many outcomes, ends with a better policy.

### The Bellman equations as a linear system

Only the maximum makes the Bellman equation hard. Fix a policy, and there is no choice left to make. Let $R_\pi$ be the vector of its expected rewards, and $P_\pi$ the [matrix](math_primer.ipynb#5.-Matrices) of its probabilities of going from each state to each other. Then its values obey

$$V = R_\pi + \gamma\, P_\pi V \qquad\text{so}\qquad V = (I - \gamma P_\pi)^{-1} R_\pi$$

That is 24 linear equations in 24 unknowns, which `planning.policy_values` solves directly. It gives an independent check of value iteration.
"""

# %%
swept = planning.value_iteration(polished.R, polished.P, 0.9)[-1]
solved = planning.policy_values(my.greedy_policy(swept), polished.R, polished.P, 0.9)
print(f"value of the start: {swept[14].max():.6f} by sweeps, {solved[14]:.6f} by solving")

# %% [markdown] next="review"
r"""
### Why value iteration converges

Suppose that no entry of the table is wrong by more than $d$. Then the largest entry of a row is wrong by at most $d$, and so is any average of those. The update multiplies that by $\gamma$, and adds $R$, which is exact. So after one sweep no error exceeds $\gamma d$, and after $k$ sweeps none exceeds $\gamma^k d$. If $\gamma$ is below 1, that goes to 0 from any start.

The argument needs each entry to be set separately. A network's outputs change together, so a Q-network has no such guarantee.

### The maximum of noisy numbers is too high

Take four actions that are all really worth 0, and estimates of them with Gaussian noise of standard deviation 1. The largest of the four estimates is about 1 on average, not 0. Every target of Q-learning holds such a maximum, so its values tend to be too high.

The best validation score is too high for the same reason, and the solution is the same: choose with one set of numbers, and measure with another. **Double Q-learning** does that. With networks, the one that is learning picks the next action, and the target network gives its value.

### Continuous actions

A DQN takes a maximum over a short list of actions. For a continuous action, such as a steering angle, **policy gradient** methods train a network that chooses the action itself. PPO, in Stable-Baselines3, is a common one.

The standard book is *Reinforcement Learning: An Introduction*, by Sutton and Barto. Gymnasium is maintained by the Farama Foundation. Its cart follows a 1983 paper by Andrew Barto, Richard Sutton and Charles Anderson.

**Previous:** [Week 14: Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb) · **Next:** [Review: Find the bug](review.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
