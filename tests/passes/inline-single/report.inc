class A
method A.host(int) import "env" "host"
method A.report() {
    Call(A.host) 1
    Call(A.host) 2
    Call(A.host) 3
    Call(A.host) 4
    Return
}
