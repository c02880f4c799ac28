package dev.semel.it.service.listeners;

import dev.semel.it.harness.ServiceTest;
import jakarta.inject.Inject;

/** The rules for a command on a plain CDI bean. */
@ServiceTest
class ListenersOfBeanIT extends ListenerRules {
    @Inject
    Commands.InBean commands;

    @Override
    Commands commands() {
        return commands::run;
    }
}
