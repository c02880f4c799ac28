package dev.semel.internal;

/** The CDI event, fired once as the application starts, after which the tables exist and background work may begin. */
public record Started() {}
