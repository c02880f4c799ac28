package dev.semel.launcher.server;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Grizzly probe that fails the parsing of a path with a broken percent escape, which Grizzly answers with 400. Payara
 * would log the same fault and answer 200, as if a command had run.
 *
 * @param path gives a request's path as it was sent
 */
record EscapeCheck(Method path) implements InvocationHandler {
    private static final Pattern BROKEN = Pattern.compile("%(?!\\p{XDigit}{2})");

    @Override
    public @Nullable Object invoke(Object proxy, Method event, Object[] arguments) throws ReflectiveOperationException {
        if (event.getDeclaringClass() == Object.class) {
            return event.invoke(this, arguments);
        }
        if (event.getName().equals("onHeaderParseEvent")
                && path.invoke(arguments[1]) instanceof String sent
                && sent.indexOf('%') >= 0
                && BROKEN.matcher(sent).find()) {
            throw new IllegalArgumentException("The path has a broken percent escape");
        }
        return null;
    }
}
