package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.ThreadPatch;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.management.ObjectName;

/** Counts and describes threads. It measures no times, and says so to those who ask first. */
final class ThreadBean implements ThreadMXBean {
    static final ThreadMXBean INSTANCE = new ThreadBean();

    private static UnsupportedOperationException noTimes() {
        return Unsupported.feature("measuring the times of threads");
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
        return ThreadFacts.peakCount();
    }

    @Override
    public void resetPeakThreadCount() {
        ThreadFacts.resetPeak();
    }

    @Override
    public long getTotalStartedThreadCount() {
        return ThreadFacts.startedCount();
    }

    @Override
    public ThreadInfo getThreadInfo(long id) {
        return getThreadInfo(id, 0);
    }

    @Override
    public ThreadInfo getThreadInfo(long id, int depth) {
        return getThreadInfo(new long[] {id}, depth)[0];
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids) {
        return getThreadInfo(ids, 0);
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, int depth) {
        return ThreadReports.describe(ids, depth);
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, boolean monitors, boolean synchronizers) {
        return getThreadInfo(ids, monitors, synchronizers, Integer.MAX_VALUE);
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, boolean monitors, boolean synchronizers, int depth) {
        if (monitors || synchronizers) {
            throw Unsupported.feature("listing the locks that a thread holds");
        }
        return getThreadInfo(ids, depth);
    }

    @Override
    public ThreadInfo[] dumpAllThreads(boolean monitors, boolean synchronizers) {
        return dumpAllThreads(monitors, synchronizers, Integer.MAX_VALUE);
    }

    @Override
    public ThreadInfo[] dumpAllThreads(boolean monitors, boolean synchronizers, int depth) {
        ThreadInfo[] all = getThreadInfo(getAllThreadIds(), monitors, synchronizers, depth);
        List<ThreadInfo> live = new ArrayList<>(Arrays.asList(all));
        live.removeIf(Objects::isNull);
        return live.toArray(new ThreadInfo[0]);
    }

    @Override
    public long[] findMonitorDeadlockedThreads() {
        return ThreadReports.findDeadlocked(false);
    }

    @Override
    public long[] findDeadlockedThreads() {
        return ThreadReports.findDeadlocked(true);
    }
}
