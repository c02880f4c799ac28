package dev.semel.it.adopter;

import dev.semel.it.adopter.app.Style;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test once for each {@link Style}. */
@ParameterizedTest
@EnumSource(Style.class)
@Retention(RetentionPolicy.RUNTIME)
@interface InEveryStyle {}
