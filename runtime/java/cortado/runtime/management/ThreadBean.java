package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.ThreadPatch;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import javax.management.ObjectName;

/** Counts the live threads. It measures no times, and says so to those who ask first. */
final class ThreadBean implements ThreadMXBean {
    static final ThreadMXBean INSTANCE = new ThreadBean();

    private static UnsupportedOperationException noTimes() {
        return Unsupported.feature("measuring the times of threads");
    }

    private static UnsupportedOperationException noDetails() {
        return Unsupported.feature("asking ThreadMXBean for more than the live threads");
    }

    @Override
    public int getThreadCount() {
        return ThreadPatch.getThreads().length;
    }

    @Override
    public int getDaemonThreadCount() {
        int count = 0;
        for (Thread thread : ThreadPatch.getThreads()) {
            count += thread.isDaemon() ? 1 : 0;
        }
        return count;
    }

    @Override
    public long[] getAllThreadIds() {
        Thread[] threads = ThreadPatch.getThreads();
        long[] ids = new long[threads.length];
        Arrays.setAll(ids, index -> threads[index].getId());
        return ids;
    }

    @Override
    public ObjectName getObjectName() {
        return Beans.name(ManagementFactory.THREAD_MXBEAN_NAME);
    }

    @Override
    public boolean isThreadContentionMonitoringSupported() {
        return false;
    }

    @Override
    public boolean isThreadCpuTimeSupported() {
        return false;
    }

    @Override
    public boolean isCurrentThreadCpuTimeSupported() {
        return false;
    }

    @Override
    public boolean isObjectMonitorUsageSupported() {
        return false;
    }

    @Override
    public boolean isSynchronizerUsageSupported() {
        return false;
    }

    @Override
    public boolean isThreadContentionMonitoringEnabled() {
        throw noTimes();
    }

    @Override
    public void setThreadContentionMonitoringEnabled(boolean enables) {
        throw noTimes();
    }

    @Override
    public boolean isThreadCpuTimeEnabled() {
        throw noTimes();
    }

    @Override
    public void setThreadCpuTimeEnabled(boolean enables) {
        throw noTimes();
    }

    @Override
    public long getCurrentThreadCpuTime() {
        throw noTimes();
    }

    @Override
    public long getCurrentThreadUserTime() {
        throw noTimes();
    }

    @Override
    public long getThreadCpuTime(long id) {
        throw noTimes();
    }

    @Override
    public long getThreadUserTime(long id) {
        throw noTimes();
    }

    @Override
    public int getPeakThreadCount() {
        throw noDetails();
    }

    @Override
    public void resetPeakThreadCount() {
        throw noDetails();
    }

    @Override
    public long getTotalStartedThreadCount() {
        throw noDetails();
    }

    @Override
    public ThreadInfo getThreadInfo(long id) {
        throw noDetails();
    }

    @Override
    public ThreadInfo getThreadInfo(long id, int depth) {
        throw noDetails();
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids) {
        throw noDetails();
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, int depth) {
        throw noDetails();
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, boolean monitors, boolean synchronizers) {
        throw noDetails();
    }

    @Override
    public ThreadInfo[] dumpAllThreads(boolean monitors, boolean synchronizers) {
        throw noDetails();
    }

    @Override
    public long[] findMonitorDeadlockedThreads() {
        throw noDetails();
    }

    @Override
    public long[] findDeadlockedThreads() {
        throw noDetails();
    }
}
