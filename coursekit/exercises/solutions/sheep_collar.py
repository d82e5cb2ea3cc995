import numpy as np

fences = [
    [-1, 1, 0],  # x₁ > 1
    [-1, 0, 1],  # x₂ > 1
    [9, -1, -1],  # x₁ + x₂ < 9
    [-6, 1, 0],  # x₁ > 6
    [-6, 0, 1],  # x₂ > 6
]
fields = [
    [-50, 20, 20, 20, 0, 0],  # the meadow: all of the first three
    [-30, 0, 0, 0, 20, 20],  # the paddock: both of the others
]
either_field = [[-10, 20, 20]]

collar = [50 * np.array(fences), np.array(fields), np.array(either_field)]
