//DEPS org.ow2.asm:asm:9.11.1
package com.example;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

public class Asm {
    static class ClassPrinter extends ClassVisitor {
        ClassPrinter() { super(Opcodes.ASM9); }

        @Override
        public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
            System.out.println(name + " extends " + parent);
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
            System.out.println("    " + name + descriptor);
            return null;
        }
    }

    public static void main(String[] args) throws Exception {
        new ClassReader("java.lang.Runnable").accept(new ClassPrinter(), 0);
    }
}
