import joblib
import pandas as pd

file_name = "air_time.joblib"
joblib.dump(final_model, file_name)

to_seattle = pd.DataFrame([["DL", "SEA", 1, 6, 9, 2422, 5]], columns=KNOWN)
minutes = joblib.load(file_name).predict(to_seattle)[0]
