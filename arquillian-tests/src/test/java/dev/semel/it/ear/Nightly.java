package dev.semel.it.ear;

import dev.semel.events.DomainEvent;
import dev.semel.events.Events;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;

/** All there is to an application with no web module: it publishes one event as it starts. */
@Singleton
@Startup
@DataSourceDefinition(
        name = "java:app/jdbc/nightly",
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=nightly.url}",
        user = "${MPCONFIG=semel.db.user}",
        password = "${MPCONFIG=semel.db.password}")
public class Nightly {
    @Inject
    Events events;

    /** Public for JSON-B. */
    public record Began(int run) implements DomainEvent {
        @Override
        public String type() {
            return "test.nightly.began";
        }
    }

    @PostConstruct
    void begin() {
        events.publish("Nightly", 1, new Began(1));
    }
}
