"""What every service runs on: the bus, intake, delivery, settings and telemetry."""
