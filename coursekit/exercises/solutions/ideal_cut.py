from coursekit.exercises.tasks import week07 as task
from coursekit.models import features, svm

gems, is_ideal = task.load()
_, gem_mu, gem_sigma = features.scale_features(gems[:700])
X_gems = (gems - gem_mu) / gem_sigma

gem_sets = X_gems[:700], is_ideal[:700], X_gems[700:1000], is_ideal[700:]
gem_settings = svm.choose_c_and_sigma(*gem_sets, [1, 10, 100, 1000], [0.1, 0.3, 1, 3])
print("C and σ:", gem_settings)

called_ideal = svm.fit_gaussian_svm(X_gems[:1000], is_ideal, *gem_settings).predict(X_gems)
