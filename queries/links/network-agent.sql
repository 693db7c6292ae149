-- Sandboxes fail for want of the network plugin's agent because its pod on that node is not ready.
-- given: FROM symptoms WHERE state = 'no-agent'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _sandbox_failures AS failure ON failure.ref = symptom.ref
JOIN _unready_pods AS agent ON agent.node = failure.node AND agent.host_network
JOIN causes AS cause ON cause.ref = agent.ref
WHERE symptom.state = 'no-agent'
    AND cause.state = 'not-ready'
    AND contains(
        failure.message,
        _extract(replace(agent.name, 'canal', 'calico'), '(flannel|calico|cilium|weave|multus|ovn)')
    );
