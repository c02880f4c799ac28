package dev.semel.it.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test of the shared {@link Service}. The class belongs in or below {@code dev.semel.it.service} and declares
 * no deployment. Its tests run inside the server, with {@code @Inject} and {@code @Resource}, unless the class or the
 * method is marked {@link org.jboss.arquillian.container.test.api.RunAsClient}.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(ArquillianExtension.class)
public @interface ServiceTest {}
