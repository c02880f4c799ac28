package dev.semel.benchmarks.modulith.spring;

import dev.semel.benchmarks.modulith.probe.Probe;
import java.util.UUID;
import org.springframework.modulith.events.ApplicationModuleListener;
import org.springframework.stereotype.Component;

@Component
class Sink {
    static final String ID = "sink";

    private final Probe probe;

    record OrderEdited(UUID orderId, int number, String actor) {}

    Sink(Publisher publisher) {
        probe = publisher.probe;
    }

    @ApplicationModuleListener(id = ID)
    void on(OrderEdited event) {
        probe.handled(event.number());
    }
}
