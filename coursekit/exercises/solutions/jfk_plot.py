import matplotlib.pyplot as plt

fig, flight_ax = plt.subplots()
flight_ax.scatter(past["distance"], past["air_time"], s=4, alpha=0.2)
flight_ax.set(xlabel="distance (miles)", ylabel="time in the air (minutes)")
