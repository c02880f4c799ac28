package dev.semel.it.adopter.app;

import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import jakarta.ws.rs.ForbiddenException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An application's own authorisation, as an interceptor. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
public @interface Guarded {

    @Guarded
    @Interceptor
    @Priority(Interceptor.Priority.APPLICATION)
    class Guard {
        @AroundInvoke
        Object check(InvocationContext invocation) throws Exception {
            if (Script.says("forbid")) {
                throw new ForbiddenException();
            }
            return invocation.proceed();
        }
    }
}
