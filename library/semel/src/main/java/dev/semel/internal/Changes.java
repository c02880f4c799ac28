package dev.semel.internal;

import dev.semel.TenantOwned;
import dev.semel.audit.AuditValue;
import java.io.StringWriter;
import java.lang.reflect.AnnotatedElement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.eclipse.persistence.descriptors.ClassDescriptor;
import org.eclipse.persistence.descriptors.DescriptorEvent;
import org.eclipse.persistence.internal.descriptors.InstanceVariableAttributeAccessor;
import org.eclipse.persistence.internal.descriptors.MethodAttributeAccessor;
import org.eclipse.persistence.internal.identitymaps.CacheId;
import org.eclipse.persistence.mappings.DatabaseMapping;
import org.eclipse.persistence.queries.WriteObjectQuery;
import org.eclipse.persistence.sessions.changesets.ChangeRecord;
import org.eclipse.persistence.sessions.changesets.DirectToFieldChangeRecord;
import org.eclipse.persistence.sessions.changesets.ObjectChangeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Reads what a flush did to an entity from EclipseLink's own change set, which JPA's callbacks do not offer. */
public final class Changes {
    private static final JsonFactory JSON = new JsonFactory();

    /** The column in which an aggregate counts its events. Like the version, it is bookkeeping and not a change. */
    public static final String EVENT_COUNT = "event_count";

    private record Field(
            DatabaseMapping mapping,
            @Nullable Object from,
            @Nullable Object to) {}

    private Changes() {}

    /** Every field that has a value. */
    public static Change inserted(DescriptorEvent event) {
        List<Field> fields = new ArrayList<>();
        for (DatabaseMapping mapping : mappingsOf(event.getClassDescriptor())) {
            Object value = mapping.getAttributeValueFromObject(event.getSource());
            if (value != null) {
                fields.add(new Field(mapping, null, value));
            }
        }
        return change(event, fields);
    }

    public static Change updated(DescriptorEvent event) {
        List<Field> fields = new ArrayList<>();
        ObjectChangeSet changes = ((WriteObjectQuery) event.getQuery()).getObjectChangeSet();
        for (ChangeRecord record : changes == null ? List.<ChangeRecord>of() : changes.getChanges()) {
            DatabaseMapping mapping = event.getClassDescriptor().getMappingForAttributeName(record.getAttribute());
            if (!(record instanceof DirectToFieldChangeRecord basic)) {
                fields.add(new Field(mapping, null, null));
            } else if (!isSame(basic.getOldValue(), basic.getNewValue())) {
                fields.add(new Field(mapping, basic.getOldValue(), basic.getNewValue()));
            }
        }
        return change(event, fields);
    }

    public static Change removed(DescriptorEvent event) {
        return change(event, new ArrayList<>());
    }

    /** By reflection, because the method returns a Vector in EclipseLink 4 and a List in 5, and one jar serves both. */
    @SuppressWarnings("unchecked")
    private static List<DatabaseMapping> mappingsOf(ClassDescriptor descriptor) {
        try {
            return (List<DatabaseMapping>)
                    ClassDescriptor.class.getMethod("getMappings").invoke(descriptor);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isSame(@Nullable Object from, @Nullable Object to) {
        return from instanceof BigDecimal old && to instanceof BigDecimal current && old.compareTo(current) == 0;
    }

    private static Change change(DescriptorEvent event, List<Field> fields) {
        ClassDescriptor descriptor = event.getClassDescriptor();
        Object entity = event.getSource();
        fields.removeIf(field -> isBookkeeping(descriptor, field.mapping));
        fields.sort(Comparator.comparing(field -> field.mapping.getAttributeName()));
        return new Change(
                entity instanceof TenantOwned owned ? owned.tenant() : null,
                descriptor.getAlias(),
                idOf(event),
                fields.stream().map(field -> field.mapping.getAttributeName()).toList(),
                valuesOf(fields));
    }

    private static boolean isBookkeeping(ClassDescriptor descriptor, DatabaseMapping mapping) {
        if (mapping.isJPAId()) {
            return true;
        }
        return mapping.isAbstractDirectMapping()
                && (mapping.getField().getName().equalsIgnoreCase(EVENT_COUNT)
                        || (descriptor.usesVersionLocking()
                                && mapping.getField()
                                        .equals(descriptor
                                                .getOptimisticLockingPolicy()
                                                .getWriteLockField())));
    }

    /** A composite key's parts are joined with slashes. */
    private static String idOf(DescriptorEvent event) {
        Object id = event.getClassDescriptor()
                .getObjectBuilder()
                .extractPrimaryKeyFromObject(event.getSource(), event.getSession());
        return id instanceof CacheId parts
                ? Arrays.stream(parts.getPrimaryKey()).map(String::valueOf).collect(Collectors.joining("/"))
                : String.valueOf(id);
    }

    private static @Nullable String valuesOf(List<Field> fields) {
        List<Field> shown =
                fields.stream().filter(field -> optsIn(field.mapping)).toList();
        if (shown.isEmpty()) {
            return null;
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            for (Field field : shown) {
                json.writeObjectPropertyStart(field.mapping.getAttributeName())
                        .writeStringProperty("from", Objects.toString(field.from, null))
                        .writeStringProperty("to", Objects.toString(field.to, null))
                        .writeEndObject();
            }
            json.writeEndObject();
        }
        return text.toString();
    }

    private static boolean optsIn(DatabaseMapping mapping) {
        AnnotatedElement member = null;
        if (mapping.getAttributeAccessor() instanceof InstanceVariableAttributeAccessor field) {
            member = field.getAttributeField();
        } else if (mapping.getAttributeAccessor() instanceof MethodAttributeAccessor property) {
            member = property.getGetMethod();
        }
        return mapping.isAbstractDirectMapping() && member != null && member.isAnnotationPresent(AuditValue.class);
    }
}
