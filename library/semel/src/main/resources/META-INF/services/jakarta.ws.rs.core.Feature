dev.semel.idempotency.container.SemelFeature
