def chance_by_group(chosen, y, groups):
    """For each group, the chance that a member who qualifies (y = 1) is chosen."""
    chances = []
    for group in np.unique(groups):
        counted = (groups == group) & (y == 1)  # out of those who qualify
        chances.append(np.mean(chosen[counted] == y[counted]))
    return chances
