package dev.semel.it.service.listeners;

import dev.semel.it.harness.ServiceTest;
import jakarta.inject.Inject;

/** The rules for a command on a stateless EJB. */
@ServiceTest
class ListenersOfEjbIT extends ListenerRules {
    @Inject
    Commands.InEjb commands;

    @Override
    Commands commands() {
        return commands::run;
    }
}
