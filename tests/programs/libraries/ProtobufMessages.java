//DEPS com.google.protobuf:protobuf-java:4.28.3
import com.google.protobuf.Any;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import java.util.HexFormat;

/** Generated and dynamic messages, which use Unsafe and find their accessors by computed names. */
public class ProtobufMessages {
    public static void main(String[] args) throws Exception {
        Struct struct = Struct.newBuilder()
                .putFields("name", Value.newBuilder().setStringValue("café").build())
                .putFields("size", Value.newBuilder().setNumberValue(2.5).build())
                .build();
        System.out.println(HexFormat.of().formatHex(struct.toByteArray()));
        System.out.println(Struct.parseFrom(struct.toByteArray()).equals(struct));
        System.out.print(TextFormat.printer().printToString(struct));
        System.out.println(Any.pack(Timestamp.newBuilder().setSeconds(1L << 33).build()).unpack(Timestamp.class).getSeconds());

        FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder().setName("point.proto");
        file.addMessageTypeBuilder().setName("Point").addFieldBuilder().setName("x").setNumber(1)
                .setType(FieldDescriptorProto.Type.TYPE_SINT32).setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
        Descriptor point = FileDescriptor.buildFrom(file.build(), new FileDescriptor[0]).findMessageTypeByName("Point");
        DynamicMessage.Builder message = DynamicMessage.newBuilder(point);
        TextFormat.merge("x: [-1, 300]", message);
        System.out.println(HexFormat.of().formatHex(message.build().toByteArray()));
        try {
            Struct.parseFrom(new byte[] {10, 99});
        } catch (InvalidProtocolBufferException e) {
            System.out.println(e.getMessage());
        }
    }
}
