package dev.semel.idempotency.container;

import dev.semel.SemelException;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Finds every {@link Idempotent} method, and stops the deployment if one cannot be protected. CDI loads it. */
public class IdempotentExtension implements Extension {
    private final Map<Method, Class<?>> methods = new ConcurrentHashMap<>();
    private final Queue<SemelException> faults = new ConcurrentLinkedQueue<>();

    void inspect(@Observes ProcessAnnotatedType<?> event) {
        Class<?> bean = event.getAnnotatedType().getJavaClass();
        if (Modifier.isAbstract(bean.getModifiers()) || bean == IdempotentInterceptor.class) {
            return;
        }
        if (bean.isAnnotationPresent(Idempotent.class)) {
            faults.add(new SemelException(
                    "@Idempotent belongs on methods, each with its own scope, not on " + bean.getName()));
        }
        UsageRules.hierarchyOf(bean)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> !method.isBridge() && method.isAnnotationPresent(Idempotent.class))
                .forEach(method -> inspect(bean, method));
    }

    private void inspect(Class<?> bean, Method declared) {
        Method effective = UsageRules.declarationsOf(bean, declared).findFirst().orElseThrow();
        Idempotent annotation = effective.getAnnotation(Idempotent.class);
        try {
            if (annotation == null || effective.getDeclaringClass().isInterface()) {
                throw UsageRules.refuse(
                        declared, "CDI does not inherit the annotation; put it on the method of " + bean.getName());
            }
            if (!effective.isBridge()) {
                UsageRules.check(bean, effective, annotation);
                methods.put(effective, bean);
            }
        } catch (SemelException e) {
            faults.add(e);
        }
    }

    void report(@Observes AfterDeploymentValidation event) {
        List<Method> all = List.copyOf(methods.keySet());
        for (Method method : all) {
            all.stream()
                    .filter(other -> scopeOf(other).equals(scopeOf(method))
                            && !other.getGenericReturnType().equals(method.getGenericReturnType()))
                    .findAny()
                    .ifPresent(other -> faults.add(
                            UsageRules.refuse(method, "it shares its scope with " + other + ", whose results differ")));
        }
        faults.forEach(event::addDeploymentProblem);
    }

    /** The methods, each with a bean class that has it. */
    Map<Method, Class<?>> methods() {
        return Map.copyOf(methods);
    }

    private static String scopeOf(Method method) {
        return method.getAnnotation(Idempotent.class).scope();
    }
}
