from coursekit.exercises.tasks import week08 as task
from coursekit.models import features, kmeans, pca

X_wine = features.scale_features(task.load().to_numpy())[0]

wine_costs = [kmeans.distortion(X_wine, *kmeans.fit(X_wine, K)) for K in range(1, 7)]
print("J for K = 1 to 6:", ", ".join(f"{J:.1f}" for J in wine_costs))

wine_groups, _ = kmeans.fit(X_wine, 3)  # a fourth cluster lowers J far less than the third did
wine_map = X_wine @ pca.fit(X_wine)[0][:, :2]
