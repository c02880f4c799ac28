package dev.semel.orders.domain;

import dev.semel.schema.Migrations;
import java.util.List;

/** The orders' tables, under a Flyway history apart from the library's. */
public final class OrderSchema {
    public static final Migrations MIGRATIONS =
            new Migrations("orders_schema_history", OrderSchema.class, List.of("V1__orders.sql", "V2__plans.sql"));

    private OrderSchema() {}
}
