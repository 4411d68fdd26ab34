import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.ArrayReference;
import com.sun.jdi.BooleanValue;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Field;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.PrimitiveValue;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Runs a Java program under JDI, and writes a snapshot whenever an array or object in sight
 * changes. {@code snapshot.rs} gives the format. It compiles on Java 8 and later.
 */
final class SharkWatcher {
    private static final String SOURCE = System.getenv("WATCH_SOURCE");
    private static final long MOST_BYTES = Long.parseLong(System.getenv("WATCH_BYTES"));
    private static final List<String> STORES = lines("WATCH_STORES");
    private static final List<String> STOPS = lines("WATCH_STOPS");
    private static final int MOST_FRAMES = 60;
    private static final int LONGEST = 34;
    private static final int DEEPEST = 5;

    private final PrintStream log;
    private final List<ReferenceType> ownClasses = new ArrayList<>();
    /** Each question costs a round trip, so no object is asked twice in one snapshot. */
    private final Map<ObjectReference, String> encoded = new HashMap<>();
    /** Boxes and enum constants never change. */
    private final Map<ObjectReference, String> constants = new HashMap<>();
    private Location ranLast;
    private String written = "";
    private long bytes;

    private SharkWatcher(PrintStream log) {
        this.log = log;
    }

    private static List<String> lines(String name) {
        return Arrays.asList(System.getenv(name).split("\\D+"));
    }

    /** The arguments are the program's main class, and the options of its JVM. */
    public static void main(String[] args) throws Exception {
        LaunchingConnector launcher = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = launcher.defaultArguments();
        arguments.get("main").setValue(args[0]);
        arguments.get("options").setValue(args[1]);
        VirtualMachine vm = launcher.launch(arguments);
        pump(System.in, vm.process().getOutputStream());
        pump(vm.process().getInputStream(), System.out);
        pump(vm.process().getErrorStream(), System.err);

        ClassPrepareRequest loads = vm.eventRequestManager().createClassPrepareRequest();
        loads.addSourceNameFilter(SOURCE);
        loads.enable();
        try (PrintStream log = new PrintStream(System.getenv("WATCH_LOG"), "UTF-8")) {
            if (new SharkWatcher(log).watch(vm)) {
                log.println("end");
            }
        } finally {
            vm.process().destroyForcibly();
        }
    }

    private static void pump(InputStream from, OutputStream sink) {
        Thread thread = new Thread(() -> {
            byte[] buffer = new byte[8192];
            try (OutputStream to = sink) {
                for (int count; (count = from.read(buffer)) >= 0; ) {
                    to.write(buffer, 0, count);
                }
            } catch (IOException closed) {
                // The program need not read its input.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns whether the program ran to its end. */
    private boolean watch(VirtualMachine vm) throws Exception {
        try {
            while (bytes <= MOST_BYTES) {
                EventSet events = vm.eventQueue().remove();
                for (Event event : events) {
                    if (event instanceof VMDisconnectEvent) {
                        return true;
                    } else if (event instanceof ClassPrepareEvent) {
                        addStops(((ClassPrepareEvent) event).referenceType());
                    } else if (event instanceof BreakpointEvent && !look((BreakpointEvent) event)) {
                        return false;
                    }
                }
                events.resume();
            }
            return false;
        } catch (VMDisconnectedException ended) {
            return true;
        }
    }

    private void addStops(ReferenceType type) throws AbsentInformationException {
        ownClasses.add(type);
        for (Location location : type.allLineLocations()) {
            String line = String.valueOf(location.lineNumber());
            // What a constructor stores is not in sight yet.
            boolean isWanted = STORES.contains(line) || STOPS.contains(line);
            if (isWanted && !location.method().name().startsWith("<")) {
                type.virtualMachine().eventRequestManager().createBreakpointRequest(location).enable();
            }
        }
    }

    private static boolean isStore(Location location) {
        return STORES.contains(String.valueOf(location.lineNumber()));
    }

    /** Returns whether to go on. */
    private boolean look(BreakpointEvent stop) throws Exception {
        Location before = ranLast == null ? stop.location() : ranLast;
        ranLast = stop.location();
        if (!isStore(before) && (before.method().equals(ranLast.method()) || !isStore(ranLast))) {
            return true;
        }
        List<StackFrame> frames = stop.thread().frames();
        String scopes = "\"globals\":" + globals() + ",\"locals\":" + locals(frames.get(0));
        encoded.clear();
        if (!scopes.equals(written)) {
            written = scopes;
            StringJoiner stack = new StringJoiner(",", "[", "]");
            for (int at = frames.size() - 1; at >= 0; at--) {
                stack.add('"' + frames.get(at).location().method().name() + '"');
            }
            log.println("{\"function\":\"" + before.method().name() + "\",\"line\":"
                    + (isStore(before) ? String.valueOf(before.lineNumber()) : "null")
                    + ",\"stack\":" + stack + "," + scopes + "}");
            bytes += scopes.length();
        }
        return frames.size() <= MOST_FRAMES;
    }

    private String globals() {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (ReferenceType type : ownClasses) {
            List<Field> fields = new ArrayList<>(type.fields());
            fields.removeIf(field -> !field.isStatic() || field.signature().length() == 1);
            if (!fields.isEmpty()) {
                Map<Field, Value> values = type.getValues(fields);
                fields.forEach(field -> add(json, field.name(), values.get(field), 0));
            }
        }
        return json.toString();
    }

    private String locals(StackFrame frame) throws AbsentInformationException {
        StringJoiner json = new StringJoiner(",", "{", "}");
        List<LocalVariable> variables = new ArrayList<>(frame.visibleVariables());
        variables.removeIf(variable -> variable.signature().length() == 1);
        Map<LocalVariable, Value> values = frame.getValues(variables);
        variables.forEach(variable -> add(json, variable.name(), values.get(variable), 0));
        add(json, "this", frame.thisObject(), 0);
        return json.toString();
    }

    private void add(StringJoiner json, String name, Value value, int depth) {
        String text = encode(value, depth);
        // A variable this short cannot hold a grid.
        if (depth > 0 || text.length() > 2 * 15) {
            json.add('"' + name + "\":" + text);
        }
    }

    private String encode(Value value, int depth) {
        if (value instanceof BooleanValue) {
            return ((BooleanValue) value).value() ? "1" : "0";
        } else if (value instanceof PrimitiveValue) {
            return String.valueOf(((PrimitiveValue) value).intValue());
        } else if (value == null || depth > DEEPEST) {
            return "null";
        }
        ObjectReference object = (ObjectReference) value;
        String text = constants.getOrDefault(object, encoded.get(object));
        if (text == null) {
            text = encodeObject(object, depth);
            encoded.put(object, text);
        }
        return text;
    }

    private String encodeObject(ObjectReference object, int depth) {
        if (object instanceof ArrayReference) {
            return encodeRow((ArrayReference) object, LONGEST, depth);
        }
        ReferenceType type = object.referenceType();
        boolean isEnum = type.fieldByName("ordinal") != null;
        if (isEnum || type.name().matches("java\\.lang\\.(Integer|Boolean|Long|Short|Byte)")) {
            constants.put(object, encode(field(object, isEnum ? "ordinal" : "value"), depth));
            return constants.get(object);
        } else if (type.name().matches("java\\.util\\.(ArrayList|Stack|Vector)")) {
            Value size = field(object, type.name().endsWith("List") ? "size" : "elementCount");
            int count = Math.min(((PrimitiveValue) size).intValue(), LONGEST);
            return encodeRow((ArrayReference) field(object, "elementData"), count, depth);
        } else if (type.name().matches("java\\.util\\.(Linked)?HashMap|java\\.util\\.TreeMap")) {
            StringJoiner json = new StringJoiner(",", "{", "}");
            addEntries(json, field(object, type.name().contains("Tree") ? "root" : "table"), depth);
            return json.toString();
        } else if (!ownClasses.contains(type) && !type.name().equals("java.awt.Point")) {
            return "null";
        }
        List<Field> fields = new ArrayList<>(type.allFields());
        fields.removeIf(field -> field.isStatic() || field.isSynthetic());
        Map<Field, Value> values = object.getValues(fields);
        StringJoiner json = new StringJoiner(",", "{", "}");
        fields.forEach(field -> add(json, field.name(), values.get(field), depth + 1));
        return json.toString();
    }

    private String encodeRow(ArrayReference array, int most, int depth) {
        StringJoiner json = new StringJoiner(",", "[", "]");
        int count = Math.min(array.length(), most);
        if (count > 0) {
            array.getValues(0, count).forEach(item -> json.add(encode(item, depth + 1)));
        }
        return json.toString();
    }

    /** Walks a map's table, or a node of its chains or of its tree. */
    private void addEntries(StringJoiner json, Value node, int depth) {
        if (node instanceof ArrayReference) {
            ((ArrayReference) node).getValues().forEach(item -> addEntries(json, item, depth));
        } else if (node != null) {
            ObjectReference entry = (ObjectReference) node;
            Map<String, Value> parts = new HashMap<>();
            List<Field> fields = entry.referenceType().allFields();
            entry.getValues(fields).forEach((field, value) -> parts.put(field.name(), value));
            String key = encode(parts.get("key"), depth + 1);
            if (key.matches("\\d+")) {
                add(json, key, parts.get("value"), depth + 1);
            }
            for (String link : parts.containsKey("next") ? new String[] {"next"} : new String[] {"left", "right"}) {
                addEntries(json, parts.get(link), depth);
            }
        }
    }

    private static Value field(ObjectReference object, String name) {
        return object.getValue(object.referenceType().fieldByName(name));
    }
}
