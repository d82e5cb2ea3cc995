import joblib
import pandas as pd

file_name = "air_time.joblib"
joblib.dump(final_model, file_name)

to_seattle = pd.DataFrame([["DL", "SEA", 1, 6, 9, 2422, 5, 48.5, 350]], columns=INPUTS[:-1])
to_seattle["wind"] = to_seattle["west"] * (to_seattle["la_yesterday"] - 330)
minutes = joblib.load(file_name).predict(to_seattle)[0]
