"""The web app. It runs alone as `textspur serve`, or inside the Airflow UI."""
