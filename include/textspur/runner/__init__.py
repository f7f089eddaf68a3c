"""Runs the stages without Airflow, on all cores."""
