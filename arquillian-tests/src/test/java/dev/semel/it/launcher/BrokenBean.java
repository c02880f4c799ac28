package dev.semel.it.launcher;

import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;

/** Fails the deployment of any application that holds it. */
@Singleton
@Startup
public class BrokenBean {

    @PostConstruct
    void start() {
        throw new IllegalStateException("the widget is missing");
    }
}
