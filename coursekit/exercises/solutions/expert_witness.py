from coursekit.exercises.tasks import week03 as task
from coursekit.models import features, logistic

bones, is_man, trial_bones, trial_is_man, found_bones = task.load()
_, bone_mu, bone_sigma = features.scale_features(bones)


def prepared(rows):
    return features.add_ones((rows - bone_mu) / bone_sigma)


def trial_loss(lam):
    theta = logistic.fit(prepared(bones), is_man, lam)
    loss = logistic.cost(theta, prepared(trial_bones), trial_is_man)  # without the penalty
    print(f"λ = {lam:<5}: log loss {loss:.2f}")
    return loss


bone_lam = sorted([0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000], key=trial_loss)[0]
p_man = logistic.sigmoid(prepared(found_bones) @ logistic.fit(prepared(bones), is_man, bone_lam))
