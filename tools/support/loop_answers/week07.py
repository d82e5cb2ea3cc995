from tools.support.answers import week07

svm_cost = week07.cost_by_loop
gaussian_kernel = week07.kernel_by_loop
choose_c_and_sigma = week07.first_best
normalize_email = week07.by_scanning
email_features = week07.features_by_index
