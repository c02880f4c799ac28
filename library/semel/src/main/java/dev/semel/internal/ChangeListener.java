package dev.semel.internal;

import java.util.Locale;
import org.eclipse.persistence.descriptors.DescriptorEvent;
import org.eclipse.persistence.descriptors.DescriptorEventAdapter;

/** An entity listener that is told what each flush changed. */
public abstract class ChangeListener extends DescriptorEventAdapter {

    /** What a flush can do to an entity. */
    public enum Kind {
        CREATED,
        UPDATED,
        DELETED
    }

    /** Called during the flush, before the entity's JPA callback. */
    protected abstract void changed(Object entity, Kind kind, Change change);

    @Override
    public final void postInsert(DescriptorEvent event) {
        changed(event.getSource(), Kind.CREATED, Changes.inserted(event));
    }

    @Override
    public final void postUpdate(DescriptorEvent event) {
        changed(event.getSource(), Kind.UPDATED, Changes.updated(event));
    }

    @Override
    public final void postDelete(DescriptorEvent event) {
        changed(event.getSource(), Kind.DELETED, Changes.removed(event));
    }

    /** Writes the entry for a change that no event explains, such as {@code PURCHASE_ORDER_UPDATED}. */
    public static void auditGeneric(Kind kind, Change change) {
        if (kind != Kind.UPDATED || !change.fields().isEmpty()) {
            String entity = change.entityType()
                    .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_")
                    .toUpperCase(Locale.ROOT);
            Journal journal = Container.get().transactions().journal();
            journal.add(new AuditRow(Ids.next(), journal.command(), change, entity + "_" + kind, AuditRow.SUCCESS));
        }
    }
}
