-- The timeline.

-- Whether a condition tells of trouble. Most are good when True; those named for a trouble are not.
CREATE MACRO _is_bad_news(condition) AS
CASE
    WHEN condition.reason = 'PodCompleted' THEN false
    WHEN regexp_matches(
        condition.type,
        'Pressure|Unavailable|Fail|Error|Degraded|Stalled|Deadlock|Problem|DisruptionTarget'
        || '|Frequent|Readonly|Corrupt|Denied|Remaining|NonStructural|OutOf'
    ) THEN condition.status = 'True'
    ELSE condition.status != 'True' AND regexp_matches(
        condition.type,
        'Ready|Available|Healthy|Established|Accepted|Scheduled|Synced|Succeeded|AbleTo|ScalingActive'
    ) OR condition.reason = 'ProgressDeadlineExceeded'
END;
